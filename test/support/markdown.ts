/** A fenced block of a page. */
export interface Block {
  /** Of its opening fence, from 1. */
  readonly line: number;
  readonly language: string;
  /** The words after the language. `file=a.ts` is `{ file: 'a.ts' }`, and `fails` is `{ fails: '' }`. */
  readonly words: Readonly<Record<string, string>>;
  readonly code: string;
}

const FENCED = /^( *)(`{3,})([^\n`]*)\n([^]*?)^ *\2 *$/gm;

export function blocksOf(page: string): Block[] {
  return [...page.matchAll(FENCED)].map(({ index, 1: indent = '', 3: info = '', 4: body = '' }) => {
    const [language = '', ...words] = info.trim().split(/\s+/);
    return {
      line: page.slice(0, index).split('\n').length,
      language,
      words: Object.fromEntries(words.map((word) => [word.split('=')[0]!, word.split('=').slice(1).join('=')])),
      code: body.replace(new RegExp(`^${indent}`, 'gm'), ''),
    };
  });
}

/** The targets of a page's links and images that stay inside the repository. */
export function linksOf(page: string): string[] {
  const prose = page.replace(FENCED, '').replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\(([^)\s]+)\)/g)].map((match) => match[1]!).filter((link) => !/^\w+:/.test(link));
}

/** The anchors of a page's headings. */
export function anchorsOf(page: string): string[] {
  return [...page.replace(FENCED, '').matchAll(/^#+ (.*)$/gm)].map((match) =>
    match[1]!
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}
