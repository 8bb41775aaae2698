import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** What each folder of src/ may import from the others. */
const LAYERS = {
  core: [],
  plugins: ['core'],
  testing: ['core'],
  text: ['core'],
  maps: ['core', 'text'],
  sweep: ['core', 'text'],
  history: ['core'],
  host: ['core', 'history', 'protocol', 'foxglove'],
  protocol: ['core'],
  foxglove: ['core'],
  client: ['protocol'],
  api: ['core', 'host', 'protocol', 'foxglove', 'text'],
};
/** Node takes a third of a second to load TypeBox's own modules. */
const TYPEBOX = { regex: '^typebox', allowTypeImports: true, message: 'Take values from core/schema/typebox.ts.' };
const RUNS_IN_BROWSERS = ['core', 'plugins', 'testing', 'protocol', 'client'];

/** The results of these differ between JavaScript engines, or between runs. */
const PLATFORM_MATHS =
  'random sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh pow exp expm1 log log2 log10 log1p cbrt hypot';

function importsOf(layer, allowed) {
  const banned = [...Object.keys(LAYERS), 'cli', 'loader'].filter(
    (other) => other !== layer && !allowed.includes(other),
  );
  const patterns = [
    { regex: `^(\\.\\./)+(${banned.join('|')})/`, message: `${layer} may import: ${allowed.join(', ') || 'nothing'}.` },
    { regex: '^(wildtick|(\\.\\./)+(index|server|testing)\\.ts$)', message: 'Entry files bind the built-in plugins.' },
    {
      regex: '/(built-ins|named-plugins)\\.ts$',
      message: 'Only the entry files and the command line know the built-ins.',
    },
  ];
  if (RUNS_IN_BROWSERS.includes(layer)) patterns.push({ regex: '^node:', message: `${layer} also runs in browsers.` });
  if (layer === 'plugins') {
    patterns.push({ regex: '/core/(?!plugin-api\\.ts$)', message: 'Built-in plugins use only core/plugin-api.ts.' });
  }
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  globalIgnores(['dist', 'coverage', '**/*.generated.ts', '**/*.as.ts', 'test/fixtures']),
  js.configs.recommended,
  tseslint.configs.recommended,
  { rules: { 'no-undef': 'off', eqeqeq: 'error' } },
  {
    files: ['src/**/*.ts', 'web/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/core/schema/typebox.ts'],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns: [TYPEBOX] }] },
  },
  Object.entries(LAYERS).map(([layer, allowed]) => importsOf(layer, allowed)),
  {
    files: ['web/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '/src/|^wildtick(?!/client$)', message: 'The page uses only wildtick/client.' }] },
      ],
    },
  },
  {
    files: ['src/core/**', 'src/plugins/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...PLATFORM_MATHS.split(' ').map((property) => ({
          object: 'Math',
          property,
          message: 'Not the same bits everywhere. Use random() and the trigonometry of the core.',
        })),
      ],
      'no-restricted-globals': ['error', 'Date', 'performance', 'crypto', 'process', 'Buffer', 'setTimeout'],
      'no-restricted-syntax': [
        'error',
        { selector: '[operator=/^\\*\\*=?$/]', message: '** gives other bits on other engines. Multiply instead.' },
      ],
    },
  },
);
