// What the host checks of a request before any world sees it.
import { randomBytes } from 'node:crypto';
import type { TProperties } from 'typebox';
import { Seed } from '../core/scenario/schema.ts';
import { oneOf, partial } from '../core/schema/builders.ts';
import { Type } from '../core/schema/typebox.ts';
import { validator, type Validator } from '../core/schema/validate.ts';
import type { Control, StepRequest } from './contract.ts';

/** The pattern of a world's id. */
export const WORLD_ID = '^[a-z0-9][a-z0-9_-]{0,63}$';
/** The range of a world's speed. */
export const SPEED = { minimum: 0.001, maximum: 10_000 } as const;

const RULES = { code: 'invalid_argument' } as const;
const Whole = Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER });
const Count = Type.Integer({ minimum: 1, maximum: Number.MAX_SAFE_INTEGER });
/** Left out, it is the world's own. */
const NewSeed = { ...Seed, default: undefined };

function checkOf<T>(properties: TProperties): Validator<T> {
  return validator<T>(partial(properties), RULES);
}

export const checkId = validator<string>(
  Type.String({
    pattern: WORLD_ID,
    'x-expected': 'up to 64 lower-case letters, digits, _ and -, starting with a letter or a digit',
  }),
  RULES,
);
export const checkTick = validator<number>(Whole, RULES);
export const checkControl = checkOf<Control>({ status: oneOf(['paused', 'running']), speed: Type.Number(SPEED) });
export const checkReset = checkOf<{ seed?: number }>({ seed: NewSeed });
export const checkPage = checkOf<{ limit?: number; after?: number }>({ limit: Count, after: Whole });

const checkStepValues = checkOf<StepRequest>({
  ticks: Whole,
  commands: Type.Unknown(),
  observe: Type.Unknown(),
  reset: Type.Union([Type.Boolean(), partial({ seed: NewSeed })]),
  expectTick: Whole,
  expectEpoch: Whole,
  requestId: Type.String({ minLength: 1, maxLength: 200 }),
});

/** Checks all of a step but its commands and filters, which only the world can judge. */
export function checkStep(request: StepRequest): void {
  checkStepValues({ ...request, commands: undefined, observe: undefined });
}

export function newId(): string {
  return randomBytes(6).toString('hex');
}
