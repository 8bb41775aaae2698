// Replaces dist/core/schema/typebox.js with a bundle of what it exports, so that every command and thread starts sooner.
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'vite';

const [{ output }] = await build({
  configFile: false,
  logLevel: 'warn',
  build: { lib: { entry: 'src/core/schema/typebox.ts', formats: ['es'] }, minify: false, write: false },
});
const licence = readFileSync('node_modules/typebox/license', 'utf8');
writeFileSync('dist/core/schema/typebox.js', `/*!\n${licence}\n*/\n${output[0].code}`);
