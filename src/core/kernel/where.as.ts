// ColumnScan.where, 64 slots at a time.
export let column: usize;
export let count: i32;
export let value: i32;

export function run(out: usize): i32 {
  const wanted = i8x16.splat(<i8>value);
  let end = out;
  for (let first = 0; first < count; first += 64) {
    const at = column + first;
    let found =
      (<u64>i8x16.bitmask(i8x16.eq(v128.load(at), wanted))) |
      ((<u64>i8x16.bitmask(i8x16.eq(v128.load(at, 16), wanted))) << 16) |
      ((<u64>i8x16.bitmask(i8x16.eq(v128.load(at, 32), wanted))) << 32) |
      ((<u64>i8x16.bitmask(i8x16.eq(v128.load(at, 48), wanted))) << 48);
    // Eight are written in each round, needed or not, which makes the number of rounds easy to predict.
    let to = end;
    end += (<usize>popcnt(found)) << 2;
    for (; found != 0; to += 32) {
      store<i32>(to, first + <i32>ctz(found), 0);
      found &= found - 1;
      store<i32>(to, first + <i32>ctz(found), 4);
      found &= found - 1;
      store<i32>(to, first + <i32>ctz(found), 8);
      found &= found - 1;
      store<i32>(to, first + <i32>ctz(found), 12);
      found &= found - 1;
      store<i32>(to, first + <i32>ctz(found), 16);
      found &= found - 1;
      store<i32>(to, first + <i32>ctz(found), 20);
      found &= found - 1;
      store<i32>(to, first + <i32>ctz(found), 24);
      found &= found - 1;
      store<i32>(to, first + <i32>ctz(found), 28);
      found &= found - 1;
    }
  }
  return (<i32>(end - out)) >> 2;
}
