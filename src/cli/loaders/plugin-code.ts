import { VERSION } from '../../api/version.ts';
import type { Catalog } from '../../core/plugin/catalog.ts';
import { catalogOf, createLoader, loadPluginFiles } from '../../loader/plugin-files.ts';
import { codeVersionsOf, type CodeVersions } from '../../sweep/code-versions.ts';

/** The catalog with all that `--plugin` names, and the description of it that sweeps and workers compare. */
export async function loadCode(names?: readonly string[]): Promise<{ catalog: Catalog; code: CodeVersions }> {
  const loaded = await loadPluginFiles(names);
  const sources = new Map<string, string>();
  for (const { files, plugins } of loaded) {
    const { codeDigestOf } = await import('../../loader/code-digest.ts');
    const digest = codeDigestOf(files, await createLoader());
    for (const { id } of plugins) sources.set(id, digest);
  }
  const catalog = catalogOf(loaded);
  return { catalog, code: codeVersionsOf(catalog, VERSION, sources) };
}
