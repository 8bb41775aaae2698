// The pieces of a foxglove.SceneUpdate. The viewer has Z up, so the world's (x, z) is its (x, −y).
import type { Json } from '../core/schema/json.ts';

export interface Color {
  readonly r: number;
  readonly g: number;
  readonly b: number;
  readonly a: number;
}

export interface Stamp {
  readonly sec: number;
  readonly nsec: number;
}

export type Primitives = Partial<Record<'arrows' | 'cubes' | 'spheres' | 'cylinders' | 'triangles', readonly Json[]>>;

const BILLION = 1_000_000_000n;

/** Simulated time in whole nanoseconds. */
export function nanosecondsAt(tick: number, tickRate: number): bigint {
  return (BigInt(tick) * BILLION) / BigInt(tickRate);
}

export function stampOf(nanoseconds: bigint): Stamp {
  return { sec: Number(nanoseconds / BILLION), nsec: Number(nanoseconds % BILLION) };
}

/** Three decimals halve a message. JSON has no NaN, which a faulty plugin may have left. */
export function short(value: number): number {
  return Number.isFinite(value) ? Math.round(value * 1000) / 1000 : 0;
}

/** From `#rrggbb`. Any other notation is drawn grey. */
export function colorOf(hex: string, a = 1): Color {
  const bits = /^#[0-9a-f]{6}$/i.test(hex) ? parseInt(hex.slice(1), 16) : 0xcccccc;
  return { r: short((bits >> 16) / 255), g: short(((bits >> 8) & 255) / 255), b: short((bits & 255) / 255), a };
}

/** A shape's own +X points along the heading. */
export function poseOf(x: number, z: number, height: number, heading = Math.PI / 2): Json {
  const halfYaw = (heading - Math.PI / 2) / 2;
  return {
    position: { x: short(x), y: short(-z), z: short(height) },
    orientation: { x: 0, y: 0, z: short(Math.sin(halfYaw)), w: short(Math.cos(halfYaw)) },
  };
}

export function sizeOf(length: number, width: number, height: number): Json {
  return { x: short(length), y: short(width), z: short(height) };
}

/** An entity replaces the last one of its id, so a message with all of them is complete in itself. */
export function entityOf(id: string, timestamp: Stamp, primitives: Primitives): Json {
  const none = { arrows: [], cubes: [], spheres: [], cylinders: [], lines: [], triangles: [], texts: [], models: [] };
  return {
    timestamp,
    frame_id: 'world',
    id,
    lifetime: { sec: 0, nsec: 0 },
    frame_locked: false,
    metadata: [],
    ...none,
    ...primitives,
  };
}
