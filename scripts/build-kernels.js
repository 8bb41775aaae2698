// Compiles each src/**/NAME.as.ts that exports `run` into NAME.generated.ts beside it, unless that is up to date.
// The results are kept in git, so that the source runs and type-checks without a build.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = join(import.meta.dirname, '..');
const COMPILER = join(ROOT, 'node_modules/assemblyscript/bin/asc.js');
const FLAGS = ['-O3', '--enable', 'simd', '--runtime', 'stub', '--importMemory', '--noExportMemory'];

const read = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');

export function kernelSources() {
  return readdirSync(join(ROOT, 'src'), { recursive: true })
    .map((file) => join(ROOT, 'src', file))
    .filter((path) => path.endsWith('.as.ts') && read(path).includes('export function run('));
}

/** The bytes of a kernel. The compiler gets its own process, because loading it replaces `Array.prototype.sort`. */
export function compile(path) {
  const folder = mkdtempSync(join(tmpdir(), 'wildtick-kernel-'));
  const target = join(folder, 'kernel.wasm');
  try {
    execFileSync(process.execPath, [COMPILER, basename(path), '-o', target, ...FLAGS], {
      cwd: dirname(path),
      stdio: 'pipe',
    });
    return new Uint8Array(readFileSync(target));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function headingOf(path) {
  const imported = [...read(path).matchAll(/from '(\..*)'/g)].map(([, name]) => read(join(path, '..', `${name}.ts`)));
  const digest = createHash('sha256')
    .update([FLAGS, read(path), ...imported].join())
    .digest('hex');
  return `// Compiled from ${basename(path)} by scripts/build-kernels.js. Do not edit. Source: ${digest.slice(0, 16)}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const path of kernelSources()) {
    const target = path.replace(/\.as\.ts$/, '.generated.ts');
    const heading = headingOf(path);
    if (existsSync(target) && read(target).startsWith(heading)) continue;
    const lines = `${compile(path).join()},`.match(/.{1,116},/g);
    writeFileSync(target, `${heading}export default new Uint8Array([\n  ${lines.join('\n  ')}\n]);\n`);
  }
}
