import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { anchorsOf, linksOf } from './support/markdown.ts';
import { followPage } from './support/pages.ts';
import { needProgram } from './support/programs.ts';
import { installInto, ROOT } from './support/project.ts';

const PAGE_TIMEOUT = 300_000;

const read = (name: string): string => readFileSync(join(ROOT, name), 'utf8');
const pages = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter(
  (name) => name.endsWith('.md') && existsSync(join(ROOT, name)),
);

let modules: string;
beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), 'wildtick-'));
  modules = join(folder, 'node_modules');
  installInto(modules);
  return () => rmSync(folder, { recursive: true, force: true });
});
const follow = (name: string, page: string): Promise<void> => followPage(name, page, modules);

describe.for(pages)('%s', (name) => {
  it('works when it is followed from top to bottom', { timeout: PAGE_TIMEOUT }, async (context) => {
    needProgram(context, 'bash');
    if (read(name).includes('curl ')) needProgram(context, 'curl');
    await follow(name, read(name));
  });

  it('links only to files and headings that exist', () => {
    const broken = linksOf(read(name)).filter((link) => {
      const [path, anchor] = link.split('#');
      const target = path ? join(dirname(name), path) : name;
      if (!existsSync(join(ROOT, target))) return true;
      return anchor !== undefined && target.endsWith('.md') && !anchorsOf(read(target)).includes(anchor);
    });
    expect(broken).toEqual([]);
  });
});

describe('following a page', () => {
  const block = (info: string, code: string): string => `\`\`\`${info}\n${code}\n\`\`\`\n`;

  it.for([
    ['a command fails before the last', block('sh', 'false\ntrue'), 'It failed'],
    ['a program throws', block('js', 'throw new Error("no such luck")'), 'no such luck'],
    ['a block that should fail does not', block('sh fails', 'true'), 'should have failed'],
    ['an excerpt is not in its file', block('ts from=examples/thirst.ts', 'hunger'), 'does not stand in'],
    ['its test does not exist', block('sh tested=test/none.test.ts', 'true'), 'There is no'],
    ['a word is misspelt', block('sh fail', 'false'), 'Unknown word'],
    ['nothing runs its language', block('perl', '1;'), 'Nothing runs'],
    ['it installs an unknown package', block('sh', 'npm install -D no-such-dependency@1'), 'no dependency'],
  ] as const)('names the line at which %s', async ([, page, problem]) => {
    await expect(follow('page.md', `# Page\n\n${page}`)).rejects.toThrow(new RegExp(`^page.md:3: [^]*${problem}`));
  });

  it('carries files, the folder and variables from block to block', async () => {
    const page = [
      block('sh', 'mkdir inner && cd inner\nNAME=a=b'),
      block('text file=note.txt', 'a=b'),
      block('sh', 'test "$(cat ../inner/note.txt)" = "$NAME"'),
      block('sh fails', 'test -d examples'),
    ];
    await expect(follow('page.md', page.join('\n'))).resolves.toBeUndefined();
  });

  it('has a server on port 8080, whose errors fail a block even through a pipe', async (context) => {
    needProgram(context, 'curl');
    const page =
      block('sh', 'curl -s localhost:8080/health') + block('sh', 'curl -s localhost:8080/v1/worlds/no | cat');
    await expect(follow('page.md', page)).rejects.toThrow(/^page.md:4: It failed[^]*world_not_found/);
  });
});
