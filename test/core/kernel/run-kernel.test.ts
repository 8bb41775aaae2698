import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { createWorld, definePlugin, field, restoreWorld } from 'wildtick';
import { checkPlugin } from 'wildtick/testing';
import { compile, headingOf, kernelSources } from '../../../scripts/build-kernels.js';

const kernel = compile(`${import.meta.dirname}/age.as.ts`);

afterEach(() => vi.unstubAllGlobals());

/** Ages by 1 a tick. `lists` gets what the kernel listed in each tick, or null if it did not run. */
function ageing({ inputs = () => ({ rates: new Float64Array(64).fill(1), limit: 3 }), bytes = kernel } = {}) {
  const lists = [];
  const plugin = definePlugin(
    { name: 'ageing', fields: { age: field.number({ writable: true }) } },
    {
      step(context) {
        const listed = context.runKernel(bytes, inputs(context), context, context.fields);
        if (!listed) for (let i = 0; i < context.count; i++) context.fields.age[i]++;
        lists.push(listed ? [...listed] : null);
      },
    },
  );
  const worldOf = (count, options) =>
    createWorld({ plugins: [plugin], creatures: [{ species: 'voltik', count }] }, options);
  return { plugin, lists, worldOf, ran: () => lists.splice(0).map((list) => list !== null) };
}

const agesOf = (world) => [...new Set(world.creatures().map(({ ageing }) => ageing.age))];

test('a kernel runs from the second tick, writes the columns, and lists only slots that are in use', () => {
  const { lists, worldOf } = ageing();
  const world = worldOf(3, { kernels: true });
  world.send({ type: 'world.update', creature: 2, ageing: { age: 1 } });
  world.step(5);
  expect(lists).toEqual([null, [1], [0, 1, 2], [0, 1, 2], [0, 1, 2]]);
  expect(agesOf(world)).toEqual([5, 6]);
});

test('kernels start when a world has grown to 500 creatures, and end when it has shrunk', () => {
  const { worldOf, ran } = ageing();
  const world = worldOf(499);
  world.step(2);
  expect(ran()).toEqual([false, false]);
  const ids = world.spawn({ species: 'voltik' });
  world.step(2);
  expect(ran()).toEqual([false, true]);
  ids.push(...world.spawn({ species: 'voltik', count: 5000 }));
  world.step();
  expect([ran(), agesOf(world)]).toEqual([[true], [5, 3, 1]]);
  world.sendAll(ids.map((creature) => ({ type: 'world.remove', creature })));
  world.step();
  expect([ran(), agesOf(world)]).toEqual([[false], [6]]);
});

test('with kernels: false they run neither in a large world, nor in its fork, nor after a restore', () => {
  const { plugin, worldOf, ran } = ageing();
  const world = worldOf(600, { kernels: false });
  const restored = restoreWorld(world.snapshot(), { catalog: [plugin], kernels: false });
  for (const each of [world, world.fork({ plugins: [plugin] }), restored]) each.step(2);
  expect(ran()).toEqual(Array(6).fill(false));
  expect(() => worldOf(1, { kernels: 'no' })).toThrow(/kernels: Expected true or false/);
});

const forbidden = function () {
  throw new WebAssembly.CompileError('Forbidden by the page');
};

test.for([
  ['is missing', undefined],
  ['is forbidden', { Module: forbidden, Memory: forbidden }],
])('the TypeScript runs where WebAssembly %s', ([, stand]) => {
  vi.stubGlobal('WebAssembly', stand);
  const { worldOf, ran } = ageing();
  const world = worldOf(600);
  world.step(3);
  expect([ran(), agesOf(world)]).toEqual([[false, false, false], [3]]);
});

test('an array is copied for each call, but once if the object that holds it is frozen', () => {
  const agesWith = (wrap) => {
    const source = wrap({ rates: new Float64Array(64), limit: 99 });
    const world = ageing({ inputs: ({ tick }) => (source.rates.fill(tick), source) }).worldOf(1, { kernels: true });
    world.step(4);
    return agesOf(world);
  };
  expect(agesWith((source) => source)).toEqual([1 + 2 + 3 + 4]);
  expect(agesWith(Object.freeze)).toEqual([1 + 2 + 2 + 2]);
});

test('an input too large for the memory gets room by the next tick, and new constants push out old ones', () => {
  const { worldOf, ran } = ageing({
    inputs: () => Object.freeze({ rates: new Float64Array(200_000).fill(1), limit: 99 }),
  });
  const world = worldOf(2, { kernels: true });
  world.step(12);
  expect([ran(), agesOf(world)]).toEqual([[false, false, ...Array(10).fill(true)], [12]]);
});

test.for([
  ['an input is missing', { inputs: () => ({ limit: 1 }) }, /"ageing".*input "rates" needs a number or a typed array/],
  ['an input is a plain array', { inputs: () => ({ rates: [1], limit: 1 }) }, /input "rates" needs/],
  ['it is given a path', { bytes: 'age.wasm' }, /takes the bytes of a .wasm file/],
  ['the bytes are no WebAssembly', { bytes: Uint8Array.of(1, 2, 3, 4) }, /"ageing" failed in step.*WebAssembly/],
])('the world fails with the cause if %s', ([, options, message]) => {
  expect(() => ageing(options).worldOf(2, { kernels: true }).step(2)).toThrow(message);
});

test('checkPlugin passes a kernel that has the bits of the TypeScript, and names the field if it has not', () => {
  const check = (rate) => {
    const { plugin } = ageing({ inputs: () => ({ rates: new Float64Array(64).fill(rate), limit: 3 }) });
    checkPlugin(plugin, { ticks: 10, soakTicks: 0 });
  };
  check(1);
  expect(() => check(1 + 1e-12)).toThrow(/its kernel and its TypeScript give other bits: ageing.age of creature 1/);
});

test.for(kernelSources())('the built-in kernel %# is what its source compiles to', async (source) => {
  const target = source.replace('.as.ts', '.generated.ts');
  expect(readFileSync(target, 'utf8').replace('\r', '').startsWith(headingOf(source))).toBe(true);
  expect((await import(pathToFileURL(target).href)).default).toEqual(compile(source));
});
