// The requests that reach a world alike over HTTP, over a socket and inside the host.
import { closed, oneOf, whole, type Shape } from '../core/schema/builders.ts';
import { Type } from '../core/schema/typebox.ts';

export const WorldId = Type.String({
  pattern: '^[a-z0-9][a-z0-9_-]{0,63}$',
  examples: ['default'],
});

export const ControlRequest = closed({
  status: Type.Optional(Type.Unsafe<'paused' | 'running'>(oneOf(['paused', 'running']))),
  speed: Type.Optional(
    Type.Number({ minimum: 0.001, maximum: 10_000, description: 'Simulated seconds in a real one.' }),
  ),
});
export type ControlRequest = Readonly<Shape<typeof ControlRequest.properties>>;

export const ResetRequest = closed({ seed: Type.Optional(whole('The present seed if not given.')) });
export type ResetRequest = Readonly<Shape<typeof ResetRequest.properties>>;

/** Only a world can judge its commands and filters, so their schemas are left for the API's documents to fill in. */
export const StepRequest = closed({
  reset: Type.Optional(Type.Union([Type.Boolean(), ResetRequest], { description: 'Resets the world first.' })),
  commands: Type.Optional(Type.Unsafe<readonly unknown[]>({ 'x-unchecked': true })),
  ticks: Type.Optional(whole('1 if not given. 0 acts and looks without advancing.')),
  observe: Type.Optional(Type.Unknown({ 'x-unchecked': true })),
  expectTick: Type.Optional(whole('If the world is at another tick, the step is refused with tick_mismatch.')),
  expectEpoch: Type.Optional(whole('If the world is in another epoch, the step is refused with epoch_mismatch.')),
  requestId: Type.Optional(
    Type.String({ minLength: 1, maxLength: 200, description: 'A repeat gets the first reply again.' }),
  ),
});
export type StepRequest = Readonly<Shape<typeof StepRequest.properties>>;
