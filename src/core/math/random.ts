import { log } from './exponential.ts';
import { cos } from './math.ts';

const TWO_TO_32 = 4294967296;
/** 2³² divided by the golden ratio: successive multiples lie far apart. */
const GOLDEN = 0x9e3779b9;

/** Mixes 32 bits one to one, so that each input bit flips about half of the output bits. */
export function scramble(bits: number): number {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b);
  return mixed ^ (mixed >>> 16);
}

/** The key to the random streams of one name, such as a plugin's, under one seed. */
export function streamKey(seed: number, name: string): number {
  let key = scramble(scramble(Math.floor(seed / TWO_TO_32) + GOLDEN) ^ seed);
  for (let n = 0; n < name.length; n++) key = scramble((key + GOLDEN) ^ name.charCodeAt(n));
  return key;
}

/** The 32 bits of a draw. An engine passes those between functions as they are, but allocates a fraction. */
export function drawBits(key: number, id: number, counter: number): number {
  const stream = scramble(key ^ Math.imul(id, GOLDEN));
  return scramble(scramble((stream + Math.imul(counter, GOLDEN)) | 0) ^ (id + key));
}

/** Random bits as a number in [0, 1). */
export function fractionOf(bits: number): number {
  return (bits >>> 0) / 4294967296;
}

/** Draw number `counter` of the random stream of `id`, in [0, 1). It depends on nothing else. */
export function draw(key: number, id: number, counter: number): number {
  return fractionOf(drawBits(key, id, counter));
}

/** The successive draws of one id's stream, for choices that are made once and so need no saved counter. */
export function randomStream(key: number, id: number, first = 0): () => number {
  let counter = first;
  return () => draw(key, id, counter++);
}

/** A normally distributed number from two draws, by the Box–Muller transform. */
export function normalOf(first: number, second: number): number {
  return Math.sqrt(-2 * log(1 - first)) * cos(2 * Math.PI * second);
}

/** Puts the start of a list into random order, by the Fisher–Yates shuffle. */
export function shuffle(list: Int32Array, length: number, random: () => number): void {
  for (let last = length - 1; last > 0; last--) {
    const other = (random() * (last + 1)) | 0;
    const item = list[last]!;
    list[last] = list[other]!;
    list[other] = item;
  }
}
