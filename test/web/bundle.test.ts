import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';

const BUILT = new URL('../../dist/web/', import.meta.url);

it('loads less than 100 kB of gzipped script at first, and the YAML writer only on demand', () => {
  const page = readFileSync(new URL('index.html', BUILT), 'utf8');
  const isLazy = (name: string): boolean => /yaml-[^/]*$/.test(name) && !page.includes(name);
  const scripts = readdirSync(BUILT, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.js'));
  const first = scripts.filter((name) => !isLazy(name)).map((name) => readFileSync(new URL(name, BUILT)));
  expect(first.join()).not.toMatch(/from\s*["`]\.\/yaml-/);
  const bytes = first.reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(100_000);
});

it('links by relative URLs alone, so that it works under a path prefix', () => {
  const page = readFileSync(new URL('index.html', BUILT), 'utf8');
  const links = [...page.matchAll(/(?:src|href)="([^"]*)"/g)].map(([, link]) => link!);
  expect(links).not.toEqual([]);
  expect(links.filter((link) => /^(\/|\w+:)/.test(link))).toEqual([]);
});
