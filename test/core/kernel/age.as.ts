// Adds to everybody's age by kind, and lists those who have reached a limit.
export let count: i32, kind: usize, age: usize, rates: usize, limit: f64;

export function run(out: usize): i32 {
  let listed = 0;
  for (let i = 0; i < count + 3; i++) {
    const older = load<f64>(age + i * 8) + load<f64>(rates + load<u16>(kind + i * 2) * 8);
    store<f64>(age + i * 8, older);
    if (older >= limit) store<i32>(out + 4 * listed++, i);
  }
  return listed;
}
