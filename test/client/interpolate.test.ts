import { describe, expect, test } from 'vitest';
import { interpolate, type FieldInfo, type Frame } from 'wildtick/client';
import { Playback } from '../../src/client/playback.ts';
import { Table } from '../../src/client/table.ts';

const number = (name: string): FieldInfo => ({ name, type: 'number', writable: true });
const FIELDS: FieldInfo[] = [
  { name: 'id', type: 'integer', writable: false },
  number('x'),
  { ...number('heading'), min: -Math.PI, max: Math.PI, wraps: true },
  number('hp'),
];

/** Each row is id, x, heading and hp. The things are the same rows. */
function frameOf(tick: number, rows: number[][], rest: Partial<Frame> = {}): Frame {
  const batch = { fields: FIELDS, columns: FIELDS.map((_, n) => Float64Array.from(rows, (row) => row[n] ?? 0)) };
  const header = {
    epoch: 1,
    tick,
    time: tick / 60,
    status: 'running' as const,
    speed: 1,
    seq: 0,
    events: [],
    missed: 0,
  };
  return { ...header, creatures: new Table(batch), things: { 'a.b': new Table(batch, 'a.b') }, ...rest };
}

const column = (frame: Frame | undefined, name: string): number[] => [...frame!.creatures.columns[name]!];

describe('interpolate', () => {
  const from = frameOf(0, [[1, 0, 0, 10]]);
  const to = frameOf(60, [[1, 4, 1, 20]]);

  test('blends time, positions and headings of creatures and things, and takes the rest from the later frame', () => {
    const { time, creatures, things } = interpolate(from, to, 0.25);
    expect(time).toBe(0.25);
    expect(creatures.rows()).toEqual([{ id: 1, x: 1, heading: 0.25, hp: 20 }]);
    expect(things['a.b']!.get(1)).toMatchObject({ type: 'a.b', x: 1 });
  });

  test('blends other fields when asked, and never goes beyond its frames', () => {
    expect(interpolate(from, to, 0.5, { fields: ['hp'] }).creatures.get(1)).toMatchObject({ x: 4, hp: 15 });
    expect([-1, 2].flatMap((share) => column(interpolate(from, to, share), 'x'))).toEqual([0, 4]);
  });

  test.each([
    [3, -3, 0.25, 3 + (2 * Math.PI - 6) / 4],
    [3, -3, 0.75, -3 - (2 * Math.PI - 6) / 4],
    [-3, 3, 0.75, 3 + (2 * Math.PI - 6) / 4],
    [-1.5, 1.5, 0.25, -0.75],
  ])('turns from %d to %d the short way round (at %d)', (before, after, share, expected) => {
    const frame = interpolate(frameOf(0, [[1, 0, before]]), frameOf(3, [[1, 0, after]]), share);
    expect(column(frame, 'heading')[0]).toBeCloseTo(expected, 12);
  });

  test('follows ids when creatures come and go, and shows a newcomer where it is', () => {
    const rows = (...xs: number[]): number[][] => xs.flatMap((x, n) => (Number.isNaN(x) ? [] : [[n + 1, x]]));
    const frame = interpolate(frameOf(0, rows(1, NaN, 10)), frameOf(60, rows(NaN, 5, 12, 7)), 0.5);
    expect([column(frame, 'id'), column(frame, 'x')]).toEqual([
      [2, 3, 4],
      [5, 11, 7],
    ]);
  });

  test('does not slide across a teleport', () => {
    const far = frameOf(60, [[1, 26, 1]]);
    expect(interpolate(from, far, 0.5).creatures.get(1)).toMatchObject({ x: 26, heading: 1 });
    expect(column(interpolate(from, far, 0.5, { teleportSpeed: 30 }), 'x')).toEqual([13]);
  });

  test('does not slide across a reset, or between two frames of one tick', () => {
    for (const next of [{ ...to, epoch: 2 }, frameOf(0, [[1, 0.1]])]) expect(interpolate(from, next, 0.5)).toBe(next);
  });
});

describe('playback', () => {
  /** Frames that arrive at these times, each one unit further on. */
  function playbackOf(...arrivals: number[]): Playback {
    const playback = new Playback();
    arrivals.forEach((at, n) => playback.add(frameOf(3 * n, [[1, n]]), at));
    return playback;
  }
  const xAt = (playback: Playback, now: number): number => column(playback.sample(now), 'x')[0]!;

  test('runs one and a half frames behind, and stops at the last', () => {
    const playback = playbackOf(0, 50, 100, 150);
    expect([150, 175, 200, 225, 999].map((now) => xAt(playback, now))).toEqual([1.5, 2, 2.5, 3, 3]);
    expect(playbackOf().sample(0)).toBeUndefined();
  });

  test('never stops or goes back while frames come up to 20 ms early or late', () => {
    const playback = playbackOf(0, 50, 100);
    const arrivals = [170, 200, 230, 300, 370, 400, 450];
    let last = -1;
    for (let now = 100, frames = 3; now <= 450; now += 10) {
      if (arrivals.includes(now)) playback.add(frameOf(3 * frames, [[1, frames++]]), now);
      expect(xAt(playback, now)).toBeGreaterThan(last);
      last = xAt(playback, now);
    }
  });

  test.each([{ status: 'paused' as const }, { epoch: 2 }])('shows a frame with %j at once', (rest) => {
    const playback = playbackOf(0, 50, 100);
    playback.add(frameOf(9, [[1, 3]], rest), 150);
    expect(xAt(playback, 150)).toBe(3);
  });

  test('does not slide across a lost connection', () => {
    const playback = playbackOf(0, 50, 100);
    playback.cut();
    playback.add(frameOf(9, [[1, 3]]), 150);
    expect(xAt(playback, 150)).toBe(3);
  });
});
