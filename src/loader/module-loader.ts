// Runs a user's own modules. jiti resolves and compiles them and loads installed packages, but it would hand plain
// JavaScript to Node, which neither tells what that imports nor ever lets go of it.
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, extname, normalize } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';
import { createJiti, type Jiti } from 'jiti';
import { decode } from '../text/decode.ts';

/** What compiled code expects to be given. */
const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname', 'jitiImport', 'jitiESMResolve'];
const SOURCE = /^(\.([cm]?[jt]s|tsx|json))?$/;

interface Module {
  exports: unknown;
  /** Whether importers see `exports` as they are, and not as the default export. */
  isEsm: boolean;
}

type Exports = Record<string, unknown>;

export function isInstalled(path: string): boolean {
  return /[/\\]node_modules[/\\]/.test(path);
}

function compileCommonJs(source: string, filename: string): ((...args: unknown[]) => unknown) | undefined {
  // Only compiled code can reach `import()` from here.
  if (/\bimport\s*\(/.test(source)) return undefined;
  try {
    return compileFunction(source, PARAMETERS, { filename }) as () => unknown;
  } catch {
    return undefined;
  }
}

/** Each loader reads the user's files afresh, and nothing keeps them once it is dropped. Packages load once. */
export class ModuleLoader {
  readonly #provided: Readonly<Exports>;
  readonly #modules = new Map<string, Module>();
  readonly #imports = new Map<string, Set<string>>();
  readonly #jitis = new Map<string, Jiti>();

  /** `provided` has the modules that need not be installed, by name. */
  constructor(provided: Readonly<Exports>) {
    this.#provided = provided;
  }

  /** The file that an import in the file `from` stands for. */
  resolve(name: string, from: string): string | undefined {
    const found = this.#jitiFor(from).esmResolve(name, { try: true });
    return found?.startsWith('file:') ? fileURLToPath(found) : undefined;
  }

  /** A file and all that it has loaded, or has tried to. Of a package, that is only the file by which it was entered. */
  filesOf(entry: string): string[] {
    const files = new Set([entry]);
    for (const file of files) for (const imported of this.#imports.get(file) ?? []) files.add(imported);
    return [...files];
  }

  async import(path: string): Promise<unknown> {
    if (isInstalled(path) || !SOURCE.test(extname(path).toLowerCase())) return this.#jitiFor(path).import(path);
    if (!this.#modules.has(path)) await this.#run(path, true);
    const { exports, isEsm } = this.#modules.get(path)!;
    return isEsm ? exports : { ...(exports as Exports), default: exports };
  }

  #require(path: string): unknown {
    if (isInstalled(path) || !SOURCE.test(extname(path).toLowerCase())) return this.#jitiFor(path)(path);
    if (!this.#modules.has(path)) this.#run(path, false);
    return this.#modules.get(path)!.exports;
  }

  #run(path: string, isAsync: boolean): unknown {
    const source = decode(readFileSync(path));
    const extension = extname(path).toLowerCase();
    if (extension === '.json') return this.#modules.set(path, { exports: JSON.parse(source), isEsm: false });
    const module: Module = { exports: {}, isEsm: false };
    const ts = extension.includes('t');
    let run = ts || extension === '.mjs' ? undefined : compileCommonJs(source, path);
    if (!run) {
      const jiti = this.#jitiFor(path);
      // `require` gives a package's exports bare, so its default export is found as tsc finds it.
      const code = jiti.transform({ source, filename: path, ts, async: isAsync, interopDefault: !isAsync });
      const body = `return (${isAsync ? 'async ' : ''}() => { ${code}\n})()`;
      if (code.startsWith('exports.__JITI_ERROR__')) throw syntaxErrorIn(code, path);
      run = compileFunction(body, PARAMETERS, { filename: path }) as () => unknown;
      module.isEsm = code.includes('Object.defineProperty(exports, "__esModule"');
    }
    this.#modules.set(path, module);
    const { require, dynamicImport, resolveUrl } = this.#linksFor(path);
    return run.call(module.exports, module.exports, require, module, path, dirname(path), dynamicImport, resolveUrl);
  }

  /** The ways by which the code of a file reaches other modules. */
  #linksFor(from: string): Record<'require' | 'dynamicImport' | 'resolveUrl', (name: string) => unknown> {
    const jiti = this.#jitiFor(from);
    const imports = new Set<string>();
    this.#imports.set(from, imports);
    // Wildtick's own entries are no part of the user's code, even where the package is a link to a clone.
    const isForJiti = (name: string): boolean => isBuiltin(name) || /^(data:|wildtick(\/|$))/.test(name);
    const noted = (found: string): string => {
      const path = found.startsWith('file:') ? fileURLToPath(found) : normalize(found);
      imports.add(path);
      return path;
    };
    const require = (name: string): unknown =>
      isForJiti(name) ? jiti(name) : this.#require(noted(jiti.resolve(name)));
    return {
      require: Object.assign(require, { resolve: jiti.resolve }),
      dynamicImport: async (name) => (isForJiti(name) ? jiti.import(name) : this.import(noted(jiti.esmResolve(name)))),
      resolveUrl: (name) => jiti.esmResolve(name),
    };
  }

  #jitiFor(file: string): Jiti {
    const create = (tsconfigPaths: boolean): Jiti =>
      createJiti(file, {
        tsconfigPaths,
        virtualModules: this.#provided,
        // It would put a proxy around each module, which every call in a hook's loop then goes through.
        interopDefault: false,
        // It would give the second importer of a CommonJS package no default export.
        moduleCache: false,
        // The cache would lie in the temporary folder, where other users can put code.
        fsCache: false,
        // Under Bun, it would pass over `virtualModules` in packages.
        tryNative: false,
      });
    let jiti = this.#jitis.get(dirname(file));
    try {
      jiti ??= create(!isInstalled(file));
    } catch {
      // Node would not mind a tsconfig.json that cannot be read either.
      jiti = create(false);
    }
    this.#jitis.set(dirname(file), jiti);
    return jiti;
  }
}

/** jiti reports a file that does not parse as code that exports the cause. */
function syntaxErrorIn(code: string, path: string): SyntaxError {
  const { message, line } = JSON.parse(code.slice(code.indexOf('{'))) as { message: string; line: number };
  const error = new SyntaxError(message.trim());
  return Object.assign(error, { stack: `${error.message}\n    at ${path}:${line}:1` });
}
