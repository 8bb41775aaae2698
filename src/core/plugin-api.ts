// All that a plugin needs. The package exports this, and the built-in plugins import nothing else from the core.
export type { CommandContext, Context, PrepareContext, ReadContext } from './plugin/context.ts';
export {
  command,
  event,
  optional,
  query,
  type AnyPlugin,
  type Anywhere,
  type Declaration,
  type QueryDeclaration,
} from './plugin/declaration.ts';
export { field, layer, NONE, OUTSIDE, type LayerDeclaration } from './plugin/field.ts';
export * as capsule from './spatial/capsule.ts';
export type { Capsule } from './spatial/capsule.ts';
export type { CapsuleTree } from './spatial/capsule-tree.ts';
export type { Circle, CircleGrid, Pairs } from './spatial/circle-grid.ts';
export { atan2, clamp, cos, lerp, sin } from './math/math.ts';
export { exp, log, pow } from './math/exponential.ts';
export { definePlugin, swap, type Hooks, type Plugin } from './plugin/define-plugin.ts';
export type { Scenario } from './scenario/types.ts';
export { Coordinate, Creature } from './schema/builders.ts';
export type { KeepOutZone, Shore } from './spatial/keep-out-zone.ts';
export type { Terrain } from './spatial/terrain.ts';
export { Type } from './schema/typebox.ts';
