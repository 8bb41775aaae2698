import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Jiti } from 'jiti';
import { VERSION } from '../../api/version.ts';
import type { Catalog } from '../../core/plugin/catalog.ts';
import { codeVersionsOf, type CodeVersions } from '../../sweep/code-versions.ts';
import { digestOf } from '../../sweep/job.ts';
import { decode } from '../../text/decode.ts';
import { readBytes } from './files.ts';
import { catalogOf, createLoader, loadPluginFiles } from './plugin-files.ts';

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"\n]+)['"]/g;

/** A digest of a file's text and of all that it imports by a relative path, the same in every checkout. */
function sourceDigest(entry: string, loader: Jiti): string {
  const paths = new Set([entry]);
  const texts: string[] = [];
  for (const path of paths) {
    const text = decode(readBytes(path));
    texts.push(text);
    for (const [, name] of text.matchAll(RELATIVE_IMPORT)) {
      const found = loader.esmResolve(name!, { parentURL: pathToFileURL(path).href, try: true });
      if (found) paths.add(fileURLToPath(found));
    }
  }
  return digestOf(texts).slice(0, 12);
}

/** The catalog with all that `--plugin` names, and the description of it that sweeps and workers compare. */
export async function loadCode(names?: readonly string[]): Promise<{ catalog: Catalog; code: CodeVersions }> {
  const files = await loadPluginFiles(names);
  const sources = new Map<string, string>();
  for (const { path, plugins } of files) {
    const digest = sourceDigest(path, await createLoader());
    for (const { id } of plugins) sources.set(id, digest);
  }
  const catalog = catalogOf(files);
  return { catalog, code: codeVersionsOf(catalog, VERSION, sources) };
}
