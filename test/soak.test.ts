import { describe, expect, it } from 'vitest';
import { judge, type Holdings } from '../bench/soak/leak-check.ts';

const MIB = 1024 * 1024;
const REST: Holdings = {
  heap: 30 * MIB,
  code: 10 * MIB,
  buffers: 4 * MIB,
  rss: 150 * MIB,
  files: 36,
  handles: 13,
  data: 5 * MIB,
};

function risingIn(change: (round: number) => Partial<Holdings>): string[] {
  return judge(Array.from({ length: 14 }, (_, round) => ({ ...REST, ...change(round) }))).rising;
}

describe("the soak's verdict", () => {
  it.for(Object.keys(REST) as (keyof Holdings)[])('names %s, and nothing else, if it keeps growing', (name) => {
    const rising = risingIn((round) => ({ [name]: Math.floor(REST[name] * (1 + round / 10)) }));
    expect(rising).toEqual([expect.stringMatching(new RegExp(`^${name}`, 'i'))]);
  });

  it('takes one file that stays open for a leak', () => {
    expect(risingIn((round) => ({ files: round < 7 ? 36 : 37 }))).toEqual(['files']);
  });

  it('passes over a single high sample, and memory that is given back', () => {
    expect(risingIn((round) => ({ handles: round === 13 ? 20 : 13, heap: (50 - round) * MIB }))).toEqual([]);
  });
});
