import { deepStrictEqual } from 'node:assert';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FrameDecoder } from '../../src/protocol/decoder.ts';
import { FrameEncoder } from '../../src/protocol/encoder.ts';
import { FrameError } from '../../src/protocol/format.ts';
import type { ColumnBatch, FieldInfo, FrameHeader } from '../../src/protocol/messages.ts';
import { VECTORS } from './vectors.ts';

const ID: FieldInfo = { name: 'id', type: 'integer', writable: false };
const X: FieldInfo = { name: 'x', type: 'number', writable: true, precision: 0.01 };
const CHARGE: FieldInfo = { name: 'demo.charge', type: 'number', writable: false };
const SCORE: FieldInfo = { name: 'demo.score', type: 'integer', writable: false };
const HEADER = { tick: 0, events: [] } as unknown as FrameHeader;

const batch = (fields: FieldInfo[], columns: number[][]): ColumnBatch => ({
  fields,
  columns: columns.map((column) => Float64Array.from(column)),
});
const plain = ({ columns }: ColumnBatch): number[][] => columns.map((column) => [...column]);
const bytesOf = (hex: string): Buffer => Buffer.from(hex.replaceAll(' ', ''), 'hex');

function signed(body: Uint8Array): Buffer {
  const frame = Buffer.concat([body, Buffer.alloc(4)]);
  frame.writeUInt32LE(crc32(body), body.length);
  return frame;
}

/** Sends one table through the codec, frame after frame. */
function pipe(fields: FieldInfo[]): (columns: number[][]) => { columns: number[][]; size: number } {
  const encoder = new FrameEncoder([fields]);
  const decoder = new FrameDecoder([fields]);
  let isFirst = true;
  return (columns) => {
    encoder.advance([batch(fields, columns)]);
    const frame = isFirst ? encoder.keyframe(HEADER) : encoder.delta(HEADER);
    isFirst = false;
    return { columns: plain(decoder.decode(frame).batches[0]!), size: frame.length };
  };
}

/** A decoder that has read the first `count` test vectors. */
function decoderAfter(count: number): FrameDecoder {
  const decoder = new FrameDecoder([VECTORS.fields]);
  for (const { hex } of VECTORS.frames.slice(0, count)) decoder.decode(bytesOf(hex));
  return decoder;
}

describe('the test vectors of the manual', () => {
  test('decode to the columns beside them', () => {
    const decoder = decoderAfter(0);
    const decoded = VECTORS.frames.map(({ hex }) => decoder.decode(bytesOf(hex)));
    expect(decoded.map(({ header }) => header.tick)).toEqual([0, 1, 2, 3, 4, 5]);
    expect(decoded.map(({ batches }) => plain(batches[0]!))).toEqual(VECTORS.frames.map(({ columns }) => columns));
  });

  test('are what the encoder writes', () => {
    const encoder = new FrameEncoder([VECTORS.fields]);
    VECTORS.frames.forEach(({ hex, columns }, tick) => {
      encoder.advance([batch(VECTORS.fields, columns)]);
      const frame = encoder[tick === 0 ? 'keyframe' : 'delta']({ ...HEADER, tick });
      expect(Buffer.from(frame).toString('hex')).toBe(hex);
    });
  });
});

describe('values', () => {
  test('do not drift in a thousand frames of steps smaller than their precision, even at the edge of the largest world', () => {
    const send = pipe([ID, X]);
    for (let n = 0; n < 1000; n++) {
      const truth = [n * 0.0037, 1_000_000 - n * 0.0037, n * 0.7771 - 1_000_000];
      const [, x] = send([[1, 2, 3], truth]).columns;
      truth.forEach((value, row) => expect(Math.abs(x![row]! - value)).toBeLessThanOrEqual(0.005 + 1e-9));
    }
  });

  test('travel exactly if their field has no precision', () => {
    const values = [Math.PI, 1e-300, -1e300];
    expect(pipe([ID, CHARGE])([[1, 2, 3], values]).columns[1]).toEqual(values);
  });

  test.each([NaN, Infinity, -Infinity, 1e300, 2 ** 28 * 0.01])('survive beside %d, and after it', (odd) => {
    const send = pipe([ID, X]);
    const x = (...values: number[]): number[] => send([[1, 2], values]).columns[1]!;
    expect([x(1, 2), x(odd, 2.004), x(odd, 0), x(0, 0), x(1, 2)]).toEqual([
      [1, 2],
      [odd, 2.004],
      [odd, 0],
      [0, 0],
      [1, 2],
    ]);
  });

  test('may swing between the extremes of steps, and ids may be any safe integer', () => {
    const send = pipe([ID, SCORE]);
    for (const score of [2 ** 28 - 1, 1 - 2 ** 28, 2 ** 28 - 1, 2 ** 31 - 1, -(2 ** 31), 5]) {
      const columns = [
        [1, 2 ** 32 + 1, Number.MAX_SAFE_INTEGER],
        [score, 1, 0 - score],
      ];
      expect(send(columns).columns).toEqual(columns);
    }
  });

  test('cost nothing while they keep their speed', () => {
    const ids = Array.from({ length: 1000 }, (_, n) => n + 1);
    const send = pipe([ID, X]);
    const [, , moving] = [0, 1, 2].map((n) => send([ids, ids.map((id) => id + n)]).size);
    const still = pipe([ID, X]);
    expect(moving).toBe([0, 1].map(() => still([ids, ids]).size)[1]);
  });
});

test('readers who join or skip at any frame hold what an unbroken reader holds', () => {
  const fields = [ID, X, CHARGE, SCORE];
  const row = fc.record({
    speed: fc.constantFrom(0, 0, 0.3, 0.3, 0.3, -700),
    odd: fc.option(fc.double(), { freq: 2 }),
    score: fc.constantFrom(0, 0, 0, 1, -70, 2 ** 30),
  });
  const frame = fc.record({
    gone: fc.uniqueArray(fc.integer({ min: 1, max: 30 }), { maxLength: 30, size: 'small' }),
    rows: fc.array(row, { minLength: 2, maxLength: 2 }),
    hasOddX: fc.constantFrom(false, false, false, true),
    skips: fc.constantFrom(false, false, false, true),
  });
  const property = fc.property(fc.array(frame, { minLength: 5, maxLength: 30 }), (frames) => {
    const encoder = new FrameEncoder([fields, [ID]]);
    const [steady, fitful] = [0, 1].map(() => new FrameDecoder([fields, [ID]]));
    let position = 0;
    frames.forEach(({ gone, rows: [rare, common], hasOddX, skips }, n) => {
      position += common!.speed;
      const ids = Array.from({ length: 30 }, (_, id) => id + 1).filter((id) => !gone.includes(id));
      const x = ids.map((id) => (id === 7 && hasOddX ? (rare!.odd ?? 0) : id + position));
      const charge = ids.map((id) => (id === 9 ? (rare!.odd ?? 0) : id / 3));
      const score = ids.map((id) => (id === 11 ? rare : common)!.score);
      const things = gone.toSorted((a, b) => a - b);
      encoder.advance([batch(fields, [ids, x, charge, score]), batch([ID], [things])]);

      const { batches } = steady!.decode(n === 0 ? encoder.keyframe(HEADER) : encoder.delta(HEADER));
      const [gotIds, gotX, ...exact] = plain(batches[0]!);
      deepStrictEqual([gotIds, ...exact, ...plain(batches[1]!)], [ids, charge, score, things]);
      expect(
        x.filter((value, at) => !Object.is(gotX![at], value) && !(Math.abs(gotX![at]! - value) <= 0.005 + 1e-9)),
      ).toEqual([]);
      if (skips) return;
      const hasPrevious = frames[n - 1]?.skips === false;
      const late = fitful!.decode(hasPrevious ? encoder.delta(HEADER) : encoder.keyframe(HEADER));
      deepStrictEqual(late.batches.map(plain), batches.map(plain));
    });
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

describe('the decoder', () => {
  test('refuses every frame with a flipped bit, a lost end or a byte too many', () => {
    VECTORS.frames.forEach(({ hex }, n) => {
      const frame = bytesOf(hex);
      const damaged = [...frame].flatMap((byte, at) => [
        frame.subarray(0, at),
        ...[0, 1, 2, 3, 4, 5, 6, 7].map((bit) => frame.with(at, byte ^ (1 << bit))),
      ]);
      for (const bytes of [...damaged, bytesOf(`${hex}00`)]) {
        expect(() => decoderAfter(n).decode(bytes)).toThrow(FrameError);
      }
    });
  });

  test('refuses a delta without the frame before it, and recovers with a keyframe', () => {
    const [keyframe, first, second] = VECTORS.frames.map(({ hex }) => bytesOf(hex));
    expect(() => decoderAfter(0).decode(first!)).toThrow('A delta came without the frame before it.');
    const decoder = decoderAfter(1);
    expect(() => decoder.decode(second!)).toThrow('A delta came without the frame before it.');
    expect(() => decoder.decode(first!)).toThrow(FrameError);
    decoder.decode(keyframe!);
    expect(plain(decoder.decode(first!).batches[0]!)).toEqual(VECTORS.frames[1]!.columns);
  });

  const START = `010101 16 ${Buffer.from('{"tick":1,"events":[]}').toString('hex')}`;

  test.each([
    ['another format', '020000', 'format 2'],
    ['an unknown kind', '010700', 'unknown kind 7'],
    ['a header that is not JSON', '010000 01 7b', 'not JSON'],
    ['a header that is null', '010000 04 6e756c6c', 'lacks its tick'],
    ['a header longer than the frame', '010000 ffff03', 'ends early'],
    ['more removals than rows', `${START} 04 0f`, 'rows that its table does not have'],
    ['a removal past the last row', `${START} 01 08`, 'rows that its table does not have'],
    ['a mask that differs from its count', `${START} 01 03`, 'rows that its table does not have'],
    ['a trillion new ids', `${START} 00 80a094a58d1d`, 'ends early'],
    ['an endless number', `${START} 00 ${'80'.repeat(200)}00`, 'too large'],
    ['a new id that is there already', `${START} 00 01 02`, 'id 2 twice'],
    ['an unknown method', `${START} 00 00 03 00`, 'method 3'],
    ['steps in a field without precision', `${START} 00 00 00 00 00 00`, 'method 0'],
    ['a change beyond 32 bits', `${START} 00 00 00 01 01 8080808010`, 'too large'],
    ['a column too many', `${START} 00 00 00 00 02 00 02 00`, 'more than the fields'],
  ])('refuses %s, though the checksum is right', (_, hex, message) => {
    expect(() => decoderAfter(1).decode(signed(bytesOf(hex)))).toThrow(message);
  });

  test('gives whole tables or a FrameError for random edits under a right checksum', () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.property(fc.nat(5), edits, (n, changes) => {
      const body = bytesOf(VECTORS.frames[n]!.hex).subarray(0, -4);
      const tablesStart = 4 + body[3]!;
      for (const [at, byte] of changes) body[tablesStart + (at % (body.length - tablesStart))] = byte;
      try {
        const [ids, ...columns] = plain(decoderAfter(n).decode(signed(body)).batches[0]!);
        return (
          ids!.every((id, row) => row === 0 || id > ids![row - 1]!) &&
          columns.every(({ length }) => length === ids!.length)
        );
      } catch (error) {
        return error instanceof FrameError;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });
});
