// The size and the cost of binary frames, beside @colyseus/schema.
import { crc32 } from 'node:zlib';
import { createWorld } from 'wildtick';
import { rowsOf } from '../../dist/core/read/column-batch.js';
import { FrameDecoder } from '../../dist/protocol/decoder.js';
import { FrameEncoder } from '../../dist/protocol/encoder.js';
import type { Simulation } from '../../src/core/simulation.ts';
import { figure, median, table, timed, verdict } from '../measure.ts';
import { ColyseusRoom } from '../stream/colyseus.ts';
import { FIELDS, meadowOf, RATE } from '../stream/view.ts';

const CREATURES = 10_000;
/** Simulated seconds. Creatures start with a pause, which would flatter every format. */
const SETTLING = 30;
const WARM_UP_FRAMES = 40;
const FRAMES = 400;

const world = createWorld(meadowOf(CREATURES)) as unknown as Simulation;
world.step(SETTLING * world.tickRate);
const query = world.select({ fields: FIELDS });
const encoder = new FrameEncoder([query.fields], crc32);
const decoder = new FrameDecoder([query.fields]);
const room = new ColyseusRoom(CREATURES);

function checkDecoded(name: string, decoded: ArrayLike<number>, truth: Float64Array): void {
  if (truth.every((x, n) => Math.abs(decoded[n]! - x) <= 0.00501)) return;
  throw new Error(`${name} decoded other positions than the world has.`);
}

function measureFrame(n: number): Record<string, number> {
  world.step(world.tickRate / RATE);
  let batch!: ReturnType<typeof query.creatures>;
  let frame!: Uint8Array;
  let patch!: Uint8Array;
  let x!: Float64Array;
  const header = { tick: world.tick, time: world.time, status: 'running', speed: 1, seq: 0, events: [], missed: 0 };
  const sample = {
    read: timed(() => (batch = query.creatures())),
    encode: timed(() => {
      encoder.advance([batch]);
      frame = n === 0 ? encoder.keyframe(header) : encoder.delta(header);
    }),
    decode: timed(() => (x = decoder.decode(frame).batches[0].columns[1])),
    bytes: frame.length,
    theirAssign: timed(() => room.assign(batch)),
    theirEncode: timed(() => (patch = room.encode())),
    theirDecode: timed(() => room.decode(patch)),
    theirBytes: patch.length,
  };
  if (n % 100 === 39) {
    console.error(`Frame ${n}`);
    checkDecoded('Wildtick', x, batch.columns[1]!);
    checkDecoded('Colyseus', room.decodedX(), batch.columns[1]!);
  }
  return sample;
}

const samples = Array.from({ length: WARM_UP_FRAMES + FRAMES }, (_, n) => measureFrame(n)).slice(WARM_UP_FRAMES);
const milliseconds = (...keys: string[]): number =>
  median(samples.map((sample) => keys.reduce((sum, key) => sum + sample[key]!, 0)));
const bytesEach = (key: string): number => samples.reduce((sum, sample) => sum + sample[key]!, 0) / FRAMES / CREATURES;

const bytes = bytesEach('bytes');
const smaller = bytesEach('theirBytes') / bytes;
const faster = milliseconds('theirAssign', 'theirEncode') / milliseconds('encode');
const keyframeBytes = encoder.keyframe({}).length / CREATURES;
const jsonBytes = JSON.stringify(rowsOf(query.creatures())).length / CREATURES;
const moving = world
  .creatures({ fields: ['movement.moving'] })
  .filter(({ movement }) => Object(movement).moving).length;

console.log(
  table(
    ['for each frame', 'Wildtick', '@colyseus/schema', 'target', 'result'],
    [
      [
        'bytes a creature',
        figure(bytes),
        figure(bytesEach('theirBytes')),
        'at most 2.6',
        verdict(figure(bytes), bytes <= 2.6),
      ],
      ['size', '', '', '2.5 times smaller', verdict(`${figure(smaller)} times smaller`, smaller >= 2.5)],
      [
        'encoding, ms',
        figure(milliseconds('encode')),
        figure(milliseconds('theirAssign', 'theirEncode')),
        '4 times faster',
        verdict(`${figure(faster)} times faster`, faster >= 4),
      ],
      ['decoding, ms', figure(milliseconds('decode')), figure(milliseconds('theirDecode')), '', ''],
    ],
  ),
);
console.log(`
The view is x, z, heading, hp, speed, activity and energy of ${figure(CREATURES)} creatures in the meadow, without events, \
over ${FRAMES} deltas at ${RATE} frames a second; ${figure((100 * moving) / CREATURES)}% of them were moving at the end. \
Both encoders start from the same columns, which take ${figure(milliseconds('read'))} ms to read, and round to the same \
precisions, Colyseus with int16 and uint8. Its time covers assigning the values, which is where it finds changes; \
\`encode()\` and \`discardChanges()\` alone take ${figure(milliseconds('theirEncode'))} ms. Times are medians. \
A keyframe takes ${figure(keyframeBytes)} bytes a creature, and a JSON frame ${figure(jsonBytes)}.`);
