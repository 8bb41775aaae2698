// What plugins put into messages, as types that are inferred from their declarations.
export type { AnyPlugin } from '../core/plugin/declaration.ts';
export type { Command, CreatureView, Query, QueryResult, ReportsView, ThingView, WorldEvent } from '../core/world.ts';
