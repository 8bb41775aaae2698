import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadCode } from '../../src/cli/loaders/plugin-code.ts';
import { loadPluginFiles } from '../../src/loader/plugin-files.ts';
import { folderWith } from '../support/cli.ts';

const PACKAGES = {
  'node_modules/common/package.json': '{ "version": "1.0.0", "dependencies": { "inner": "1" } }',
  'node_modules/common/index.js': "module.exports = () => require('inner'); module.exports.named = 7;",
  'node_modules/inner/package.json': '{ "version": "1.0.0" }',
  'node_modules/inner/index.js': 'module.exports = 7;',
  'node_modules/modern/package.json': '{ "type": "module", "exports": { "import": "./index.js" } }',
  'node_modules/modern/index.js': 'export default await Promise.resolve(7);',
};
/** The plugin's version is the value `n`. */
const esm = (head: string) =>
  `import { definePlugin } from 'wildtick';\n${head}\nexport default definePlugin({ name: 'p', version: n });`;
const cjs = (head: string) =>
  `const { definePlugin } = require('wildtick');\n${head}\nmodule.exports = definePlugin({ name: 'p', version: n });`;

const versionIn = async (path: string) => (await loadPluginFiles([path]))[0].plugins[0].declaration.version;

describe('what Node or tsc would load loads', () => {
  it.each<[string, Record<string, string>]>([
    [
      'a CommonJS package that two files default-import',
      {
        'p.ts': esm("import a from 'common'; import b from './b.js'; const n = Math.min(a(), b);"),
        'b.ts': "import a, { named } from 'common'; export default Math.min(a(), named);",
      },
    ],
    [
      'an alias from tsconfig.json',
      {
        'src/p.ts': esm("import { n } from '@lib/n';"),
        'lib/n.ts': 'export enum N { n = 7 }\nexport const n = N.n;',
        'tsconfig.json': '{ "extends": "./base.json", /* mine */ }',
        'base.json': '{ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } } }',
      },
    ],
    ['a tsconfig.json that cannot be read', { 'p.ts': esm('const n = 7;'), 'tsconfig.json': '{ "extends": "gone" }' }],
    [
      'an alias from package.json',
      {
        'p.js': esm("import n from '#n';"),
        'n.mjs': 'export default 7',
        'package.json': '{"imports":{"#n":"./n.mjs"}}',
      },
    ],
    ['top-level await', { 'p.mts': esm("import m from 'modern'; const n = await m;") }],
    ['a dynamic import', { 'p.mjs': esm("const { n } = await import('./n.ts');"), 'n.ts': 'export const n = 7' }],
    ['JSON', { 'p.mjs': esm("import n from './n.json' with { type: 'json' };"), 'n.json': '7' }],
    [
      'CommonJS from a module',
      { 'p.mjs': esm("import f from './n.cjs'; const n = f();"), 'n.cjs': 'module.exports = () => 7' },
    ],
    ['CommonJS that is not strict', { 'p.cjs': cjs("with ({ m: require('common')() }) var n = m;") }],
    [
      'TypeScript from CommonJS',
      { 'p.js': cjs("const n = require('./n.cts');"), 'n.cts': "import a from 'common'; export = a();" },
    ],
    [
      'what tsc compiled to CommonJS',
      { 'p.js': `exports.__esModule = true; const n = 7;${cjs('').replace('module.exports', 'exports.default')}` },
    ],
    [
      'a circle of imports',
      {
        'p.ts': esm("import { a } from './a.ts'; const n = a();"),
        'a.ts': "import { b } from './b.ts'; export const seven = 7, a = () => b();",
        'b.ts': "import { seven } from './a.ts'; export const b = () => seven;",
      },
    ],
    [
      'a file read beside the module',
      {
        'p.ts': `#!/usr/bin/env node\n${esm("import fs from 'fs'; const n = +fs.readFileSync(new URL('n', import.meta.url));")}`,
        n: '7',
      },
    ],
    ['a package that is the plugin', { 'node_modules/p/index.mjs': esm('const n = 7;') }],
  ])('%s', async (_, files) => {
    expect(await versionIn(join(folderWith({ ...PACKAGES, ...files }), Object.keys(files)[0]))).toBe(7);
  });
});

it.each(['n.ts', 'n.mjs', 'n.cjs', 'n.json'])('loading again sees an edit of %s, which it lists', async (name) => {
  const holding = (n: number) =>
    ({ 'n.json': `${n}`, 'n.cjs': `module.exports = ${n}` })[name] ?? `export default ${n}`;
  const folder = folderWith({ 'p.mjs': esm(`import n from './${name}';`), [name]: holding(1) });
  const paths = [join(folder, 'p.mjs'), join(folder, name)];
  expect(await loadPluginFiles([paths[0]])).toMatchObject([{ files: paths }]);
  writeFileSync(paths[1], holding(2));
  expect(await versionIn(paths[0])).toBe(2);
});

it('two plugin files share a module that both import', async () => {
  const folder = folderWith({ 'a.ts': esm('const n = 1;'), 'b.ts': "export { default } from './a.ts';" });
  const [a, b] = await loadPluginFiles([join(folder, 'a.ts'), join(folder, 'b.ts')]);
  expect(a.plugins[0]).toBe(b.plugins[0]);
});

it.each(['export const n = ;', "throw new Error('no');"])('an error by %s has the line and the files', async (line) => {
  const folder = folderWith({ 'p.ts': esm("import { n } from './n.ts';"), 'n.ts': `\n\n${line}` });
  const files = [join(folder, 'p.ts'), join(folder, 'n.ts')];
  await expect(loadPluginFiles([files[0]])).rejects.toMatchObject({
    files,
    message: expect.stringMatching(/n\.ts:3\)$/),
  });
});

describe("a plugin's code", () => {
  const FILES = {
    ...PACKAGES,
    'p.ts': esm("import 'common'; import '~/alias'; const n = 1, later = () => require('./later.cjs');"),
    'tsconfig.json': '{ "compilerOptions": { "paths": { "~/*": ["./*"] } } }',
    'alias.ts': '',
    'later.cjs': '',
  };
  const codeOf = async (files: Record<string, string>) => (await loadCode([join(folderWith(files), 'p.ts')])).code.p;

  it.each([
    ['node_modules/common/index.js', true],
    ['node_modules/inner/index.js', true],
    ['alias.ts', true],
    ['later.cjs', true],
    ['node_modules/modern/index.js', false],
  ])('changes with %s: %s', async (name, counts) => {
    const edited = await codeOf({ ...FILES, [name]: `${FILES[name]}\n// Edited.` });
    expect(edited !== (await codeOf(FILES))).toBe(counts);
  });
});
