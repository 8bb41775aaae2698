// The bytes of a recording: magic word, format, unpacked length, and then as gzip: index length, JSON index, snapshots.
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { createGzip, gunzip } from 'node:zlib';
import { messageOf, WildtickError } from '../core/errors.ts';
import { closed, oneOf, whole } from '../core/schema/builders.ts';
import { Type } from '../core/schema/typebox.ts';
import { validator } from '../core/schema/validate.ts';
import { readSnapshotHeader } from '../core/snapshot/codec.ts';
import { HistoryError } from './errors.ts';
import { CAUSES, entryFrom, jsonOfEntry, type Segment } from './history.ts';

const MAGIC = 'WILDTREC';
const FORMAT = 2;
const BODY_START = 16;
/** Each chunk of gzip's output waits for a turn of the event loop, which may be busy with worlds. */
const CHUNK_BYTES = 256 * 1024;
const LARGEST_BYTES = 2 ** 31 - 1;
/** No recording goes longer without a hash, so a damaged one cannot keep a replay busy for ever. */
const LONGEST_GAP_TICKS = 10_000;

const Whole = whole();
const Hash = Type.String({ pattern: '^[0-9a-f]{16}$' });
/** Their commands are checked when they are sent. */
const Holds = Type.Optional(Type.Record(Type.String(), Type.Unknown()));
const Index = closed({
  segments: Type.Array(
    closed({
      after: oneOf(CAUSES),
      tick: Whole,
      end: Whole,
      hash: Hash,
      versions: Type.Record(Type.String(), Whole),
      holds: Holds,
      snapshotBytes: Whole,
      log: Type.Array(
        Type.Union([
          closed({ tick: Whole, commands: Type.Array(Type.Unknown()), holds: Holds }),
          closed({ tick: Whole, hash: Hash }),
        ]),
      ),
    }),
    { minItems: 1 },
  ),
});

type Listed = Omit<Segment, 'snapshot' | 'log'> & {
  readonly snapshotBytes: number;
  readonly log: ({ tick: number; commands: unknown[] } | { tick: number; hash: string })[];
};

function damaged(problem: string): HistoryError {
  const fix = 'Save or send it again, as binary.';
  return new HistoryError('invalid_recording', `The recording is damaged: ${problem}. ${fix}`);
}

/** Whether some bytes start like a recording. */
export function isRecording(bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes.subarray(0, MAGIC.length)) === MAGIC;
}

/** The snapshots go into gzip as they are, so the body is never copied as a whole. */
export async function writeRecording(segments: readonly Segment[]): Promise<Uint8Array> {
  const index = ['{"segments":[', ...segments.map((segment, n) => (n > 0 ? ',' : '') + listingOf(segment)), ']}'];
  const body = [word(lengthOf(index)), ...index, ...segments.map(({ snapshot }) => snapshot)];
  const packed = [Buffer.from(MAGIC), word(FORMAT), word(lengthOf(body))];
  await pipeline(body, createGzip({ chunkSize: CHUNK_BYTES }), async (chunks: AsyncIterable<Buffer>) => {
    for await (const chunk of chunks) packed.push(chunk);
  });
  return Buffer.concat(packed);
}

/** A segment's part of the index. Its commands are JSON already. */
function listingOf({ after, tick, end, hash, versions, holds, snapshot, log }: Segment): string {
  const heading = JSON.stringify({ after, tick, end, hash, versions, holds, snapshotBytes: snapshot.length });
  return `${heading.slice(0, -1)},"log":[${log.map(jsonOfEntry).join()}]}`;
}

function lengthOf(parts: readonly (string | Uint8Array)[]): number {
  return parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0);
}

/** The segments in a recording. `admit` hears of the unpacked size before anything is unpacked, and may throw. */
export async function readRecording(bytes: Uint8Array, admit?: (bytes: number) => void): Promise<Segment[]> {
  const body = await unpack(bytes, admit);
  let at = 4 + body.readUInt32LE(0);
  const listed = indexIn(body.subarray(4, at));
  if (listed.reduce((sum, { snapshotBytes }) => sum + snapshotBytes, at) !== body.length) {
    throw damaged('its length is not what its index says');
  }
  const segments = listed.map(({ snapshotBytes, log, ...rest }): Segment => {
    // A copy, so that dropping an old segment frees its memory.
    return { ...rest, log: log.map(entryFrom), snapshot: new Uint8Array(body.subarray(at, (at += snapshotBytes))) };
  });
  segments.forEach((segment, n) => checkSegment(segment, segments[n - 1]));
  return segments;
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

async function unpack(bytes: Uint8Array, admit?: (bytes: number) => void): Promise<Buffer> {
  if (!isRecording(bytes)) {
    throw new HistoryError('invalid_recording', 'This is not a recording. Make one with `wildtick run --record`.');
  }
  if (bytes.length < BODY_START) throw damaged('it is cut short');
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const format = view.getUint32(8, true);
  const length = view.getUint32(12, true);
  if (format > FORMAT) {
    const problem = `The recording has format ${format}, and the newest known here is ${FORMAT}.`;
    throw new WildtickError('format_too_new', `${problem} Upgrade to open it.`);
  }
  if (format === 0 || length < 4 || length > LARGEST_BYTES) throw damaged('its first bytes make no sense');
  admit?.(length);
  const body = await promisify(gunzip)(bytes.subarray(BODY_START), { maxOutputLength: length }).catch(() => undefined);
  if (body?.length !== length) throw damaged('it cannot be unpacked');
  return body;
}

function indexIn(bytes: Buffer): Listed[] {
  try {
    return validator<{ segments: Listed[] }>(Index, { code: 'invalid_argument' })(JSON.parse(bytes.toString()))
      .segments;
  } catch (error) {
    throw damaged(error instanceof WildtickError ? messageOf(error).replace(/\.$/, '') : 'its index is not JSON');
  }
}

function checkSegment({ tick, end, log, snapshot }: Segment, previous: Segment | undefined): void {
  if (readSnapshotHeader(snapshot).tick !== tick || (previous && previous.end !== tick)) {
    throw damaged(`its segments do not join at tick ${tick}`);
  }
  let last = tick;
  let hashed = tick;
  for (const entry of [...log, { tick: end }]) {
    if (entry.tick < last || entry.tick - hashed > LONGEST_GAP_TICKS)
      throw damaged(`its log breaks off at tick ${last}`);
    last = entry.tick;
    if ('hash' in entry) hashed = last;
  }
}
