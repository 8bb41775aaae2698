// The ways in which a plugin could lose exactness without anybody noticing.
import { formatPath, WildtickError, type Path } from '../errors.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import type { WorldState } from './world-state.ts';

const BODY = ['x', 'z', 'facingX', 'facingZ', 'hp'];
/** Deeper than this, a value holds itself. */
const MAX_DEPTH = 1000;

interface Flaw {
  readonly path: Path;
  readonly found: string;
}

/** The first place in a value that would not come back the same from JSON. */
function flawIn(value: unknown, depth = 0): Flaw | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return undefined;
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : { path: [], found: String(value) };
  if (typeof value !== 'object') return { path: [], found: value === undefined ? 'undefined' : `a ${typeof value}` };
  if (depth > MAX_DEPTH) return { path: [], found: 'a value that holds itself' };
  const isList = Array.isArray(value);
  // The prototype of a plain object has none itself, also if it comes from another realm, as under Jest.
  const prototype = Object.getPrototypeOf(value) as object | null;
  if (!isList && prototype && Object.getPrototypeOf(prototype))
    return { path: [], found: `a ${value.constructor.name}` };
  for (const key of isList ? value.keys() : Object.keys(value)) {
    const item = (value as Record<string | number, unknown>)[key];
    const flaw = item === undefined && !isList ? undefined : flawIn(item, depth + 1);
    if (flaw) return depth < 8 ? { ...flaw, path: [key, ...flaw.path] } : flaw;
  }
  return undefined;
}

function checkJson(plugin: string, at: Path, value: unknown, tick: number): void {
  const flaw = flawIn(value);
  if (!flaw) return;
  const field = formatPath([...at, ...flaw.path]);
  const fix = 'Keep only finite numbers, text, flags, null, arrays and plain objects there.';
  throw new WildtickError('invalid_plugin', `${field} is ${flaw.found}, which JSON cannot hold. ${fix}`, {
    plugin,
    field,
    tick,
  });
}

/** Throws `invalid_plugin` if a copy of the world would have another future, because its JSON cannot be copied. */
export function checkCopyable({ layout }: WorldConfig, world: WorldState): void {
  for (const [plugin, { state }] of world.pluginStates) checkJson(plugin, [plugin, 'state'], state, world.tick);
  for (const { plugin, name } of layout.jsonFields)
    checkJson(plugin, [name], world.creatures.json.get(name), world.tick);
  for (const { plugin, type } of layout.things) {
    for (const [name, values] of world.tables.get(type)!.json) checkJson(plugin, [type, name], values, world.tick);
  }
}

/** The error for the first creature whose place, facing or HP is not finite, if there is one. */
export function nonFiniteBody({ creatures }: WorldState, tick: number): WildtickError | undefined {
  const { count, x, z } = creatures;
  const facingX = creatures.column<Float64Array>('facingX');
  const facingZ = creatures.column<Float64Array>('facingZ');
  const hp = creatures.column<Float64Array>('hp');
  for (let slot = 0; slot < count; slot++) {
    if (Number.isFinite(x[slot]! + z[slot]! + facingX[slot]! + facingZ[slot]! + hp[slot]!)) continue;
    const bad = creatures.specs
      .map(({ name }) => name)
      .filter((name) => !Number.isFinite(creatures.column(name)[slot]));
    const field = bad.find((name) => BODY.includes(name));
    if (field === undefined) continue;
    const creature = creatures.id[slot]!;
    const others = bad.length > 1 ? ` Nor are ${bad.filter((name) => name !== field).join(', ')}.` : '';
    const message = `At tick ${tick}, ${field} of creature ${creature} is not finite.${others} checkPlugin finds the plugin that wrote it.`;
    return new WildtickError('plugin_failed', message, { field, creature, tick });
  }
  return undefined;
}
