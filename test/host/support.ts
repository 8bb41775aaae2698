import { cpSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { createWorld, definePlugin, energy, field, Type } from 'wildtick';
import { catalogWith } from '../../src/built-ins.ts';
import type { AnyPlugin } from '../../src/core/plugin/declaration.ts';
import type { HostOptions } from '../../src/host/contract.ts';
import { Host } from '../../src/host/host.ts';
import { folderWith } from '../support/cli.ts';
import { testThreads } from '../support/threads.ts';

/** Few creatures and obstacles, but all that a snapshot has to get right. */
export const GLADE = {
  seed: 7,
  terrain: { halfSize: 40, ponds: [{ x: 10, z: 0, radius: 4 }], scatter: { tree: 5 } },
  creatures: [
    { species: 'embrix', count: 3 },
    { species: 'voltik', count: 3 },
  ],
} as const;

export const tireless = energy.override({ step() {} }, { variant: 'tireless' });
export const TIRELESS = ['movement', 'avoidance', 'flee', 'energy:tireless', 'sleep', 'stance'];

/** Counts ticks in each creature. At tick `at`, and on `burn`, it throws with only the first creature done. */
export const fuse = definePlugin(
  {
    name: 'fuse',
    fields: { burnt: field.integer() },
    settings: { at: Type.Integer({ default: 5 }) },
    commands: { burn: {} },
  },
  {
    step({ count, tick, fields: { burnt }, settings }) {
      for (let i = 0; i < count; i++) {
        burnt[i]!++;
        if (tick === settings.at) throw new Error('Bang.');
      }
    },
    commands: {
      burn({ fields: { burnt } }) {
        burnt[0] = 999;
        throw new Error('Bang.');
      },
    },
  },
);

export type Options = Omit<HostOptions, 'catalog'> & { readonly plugins?: readonly AnyPlugin[] };

/** A host that closes when the test ends. */
export async function openHost({ plugins = [tireless, fuse], ...options }: Options = {}) {
  const catalog = catalogWith(plugins);
  const host = await Host.open({ threads: testThreads(catalog), ...options, catalog });
  onTestFinished(() => host.close());
  return host;
}

/** A host with the glade as world `a`, and the same world in the library to compare it with. */
export async function openGlade(options: Options = {}, changes: object = {}) {
  const host = await openHost(options);
  const scenario = { ...GLADE, ...changes };
  await host.create(scenario, 'a');
  return { host, twin: createWorld(scenario, { catalog: options.plugins ?? [tireless, fuse] }) };
}

export const scare = (creature: number) => ({ type: 'flee.scare', creature, x: 0, z: 0 }) as const;
export const key = (action: 'down' | 'up' | 'cancel') =>
  ({ type: 'stance.key', creature: 1, key: 'prone', action }) as const;
export const hashOf = async (host: Host, id = 'a') => (await host.hash(id)).hash;
export const coded = (code: string, message: RegExp | string = '') => ({
  code,
  message: expect.stringMatching(message),
});

/** Subscribes to the JSON frames of every so many ticks, and collects them. */
export function framesOf(host: Host, filters: object, id = 'a', every = 1) {
  const frames: { tick: number; status: string; creatures: Record<string, number[]> }[] = [];
  const view = { format: 'json', frameRate: { every }, filters: { ...filters, layout: 'columns' } } as const;
  host.subscribe(
    id,
    view,
    {},
    { show: ({ frame }) => frames.push(JSON.parse(Buffer.from(frame).toString())), fail() {} },
  );
  return frames;
}

/** A copy of a data folder as a crash would leave it now. */
export function crashed(data: string): string {
  const copy = folderWith();
  cpSync(data, copy, { recursive: true });
  return copy;
}
