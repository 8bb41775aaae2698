import { VERSION } from '../../api/version.ts';
import type { Catalog } from '../../core/plugin/catalog.ts';
import { loadPluginFiles } from '../../loader/plugin-files.ts';
import { codeOf } from '../../loader/server-code.ts';
import { codeVersionsOf, type CodeVersions } from '../../sweep/code-versions.ts';

/** The catalog with all that `--plugin` names, and the description of it that sweeps and workers compare. */
export async function loadCode(names?: readonly string[]): Promise<{ catalog: Catalog; code: CodeVersions }> {
  const { catalog, digests } = await codeOf(await loadPluginFiles(names));
  return { catalog, code: codeVersionsOf(catalog, VERSION, digests) };
}
