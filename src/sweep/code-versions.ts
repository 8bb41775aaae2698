// Telling whether two processes would compute the same bits.
import type { Catalog } from '../core/plugin/catalog.ts';
import { versionOf } from '../core/plugin/declaration.ts';
import { own } from '../core/schema/json.ts';
import { CORE_VERSION } from '../core/snapshot/snapshot-data.ts';

/** The release under `world`, which no plugin may be called, and the version of each plugin under its id. */
export type CodeVersions = Readonly<Record<string, string>>;

/** `sources` has a digest of the files of each user's plugin, since people edit those without raising a version. */
export function codeVersionsOf(
  { plugins }: Catalog,
  release: string,
  sources: Readonly<Record<string, string>>,
): CodeVersions {
  const versions = [...plugins].map(([id, plugin]): [string, string] => {
    const source = own(sources, id);
    return [id, `version ${versionOf(plugin)}${source === undefined ? '' : ` (source ${source})`}`];
  });
  return { world: `${release} (core version ${CORE_VERSION})`, ...Object.fromEntries(versions) };
}

/** Why a worker that has some code cannot do a job that needs other code. Undefined if it can. */
export function codeMismatch(needed: CodeVersions, present: CodeVersions): string | undefined {
  const id = ['world', ...Object.keys(needed)].find((key) => needed[key] !== own(present, key));
  if (id === undefined) return undefined;
  if (!Object.hasOwn(present, id)) return `It lacks the plugin "${id}". Start it with --plugin.`;
  const what = id === 'world' ? 'Wildtick' : `the plugin "${id}" in`;
  return `It has ${what} ${present[id]}, and the sweep has ${needed[id]}.`;
}
