import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';

const BUILT = new URL('../../dist/web/', import.meta.url);

it('has less than 80 kB of gzipped script', () => {
  const scripts = readdirSync(BUILT, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.js'));
  const bytes = scripts.reduce((sum, name) => sum + gzipSync(readFileSync(new URL(name, BUILT))).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(80_000);
});

it('links by relative URLs alone, so that it works under a path prefix', () => {
  const page = readFileSync(new URL('index.html', BUILT), 'utf8');
  const links = [...page.matchAll(/(?:src|href)="([^"]*)"/g)].map(([, link]) => link!);
  expect(links).not.toEqual([]);
  expect(links.filter((link) => /^(\/|\w+:)/.test(link))).toEqual([]);
});
