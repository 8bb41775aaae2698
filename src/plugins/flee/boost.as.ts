// `boost` in index.ts, for two creatures at a time.
import { add, atMost, both, either, intAt, kindAt, mul, pair, setPair, sinShifted } from '../simd.as';

export let frightened: usize, frightenedCount: i32, draws: usize, dt: f64, kind: usize, phase: usize;
export let sprintSpeed: usize, sprintTurn: usize, speedFactor: usize, turnFactor: usize;
export let wobbleBase: f64, wobbleSwing: f64, wobbleRate: f64, wobbleNoise: f64;

export function run(): void {
  for (let n = 0; n < frightenedCount; n += 2) {
    const next = min(n + 1, frightenedCount - 1);
    const i = intAt(frightened, n);
    const j = intAt(frightened, next);
    const ki = kindAt(kind, i);
    const kj = kindAt(kind, j);
    const draw = pair(draws, n, next);
    const sprints = atMost(both(0), draw);
    const last = pair(phase, i, j);
    const haste = pair(speedFactor, i, j);
    const agility = pair(turnFactor, i, j);
    const now = add(last, both(dt));
    const swing = mul(sinShifted(mul(now, both(wobbleRate)), 0), both(wobbleSwing));
    const wobble = add(add(both(wobbleBase), swing), mul(draw, both(wobbleNoise)));
    const faster = mul(haste, mul(pair(sprintSpeed, ki, kj), wobble));
    const nimbler = mul(agility, pair(sprintTurn, ki, kj));
    setPair(phase, i, j, either(sprints, now, last));
    setPair(speedFactor, i, j, either(sprints, faster, haste));
    setPair(turnFactor, i, j, either(sprints, nimbler, agility));
  }
}
