// All that a plugin needs. The package exports this, and the built-in plugins import nothing else from the core.
export type { CommandContext, Context, PrepareContext } from './context.ts';
export { command, optional, type AnyPlugin, type Declaration } from './declaration.ts';
export { field, NONE, OUTSIDE } from './field.ts';
export type { Circle, CircleGrid, Pairs } from './grid.ts';
export { atan2, clamp, cos, lerp, sin } from './math.ts';
export { definePlugin, swap, type Hooks, type Plugin } from './plugin.ts';
export type { Scenario } from './scenario.ts';
export { Coordinate, Creature } from './schema.ts';
export type { Shore } from './shore.ts';
export type { Terrain } from './terrain.ts';
export { Type } from './typebox.ts';
