import type { Code } from '../host/contract.ts';
import { catalogOf, createLoader, type PluginFile } from './plugin-files.ts';

/** The catalog of some plugin files, with a digest of each plugin's code. */
export async function codeOf(loaded: readonly PluginFile[]): Promise<Code> {
  const digests: Record<string, string> = {};
  for (const { files, plugins } of loaded) {
    const { codeDigestOf } = await import('./code-digest.ts');
    const digest = codeDigestOf(files, await createLoader());
    for (const { id } of plugins) digests[id] = digest;
  }
  return { catalog: catalogOf(loaded), digests };
}
