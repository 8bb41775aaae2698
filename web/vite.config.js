import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative URLs let the page work under a path prefix.
  base: './',
  resolve: { alias: { 'wildtick/client': fileURLToPath(new URL('../src/client/index.ts', import.meta.url)) } },
  build: { outDir: '../dist/web', emptyOutDir: true, assetsInlineLimit: 0, modulePreload: false },
});
