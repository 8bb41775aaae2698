/** Every code that a thrown {@link WildtickError} can carry, with its meaning. */
export const ERROR_CODES = {
  invalid_argument: 'An argument is of the wrong type or out of range.',
  invalid_command: 'A command is malformed: its type, a key or a value is wrong.',
  invalid_filter: 'A filter names something that the world does not have.',
  invalid_query: 'A query is malformed: its type, a key or a value is wrong.',
  invalid_plugin: 'A plugin is declared wrongly, or the plugins of a world do not fit together.',
  invalid_scenario: 'A scenario has an unknown key, a bad value or values that contradict each other.',
  invalid_snapshot: 'The bytes are not a snapshot, or are damaged.',
  format_too_new: 'The data was written by a newer release, or by a newer version of a plugin.',
  creature_not_found: 'No creature has this id.',
  thing_not_found: 'No thing has this id.',
  layer_not_found: 'The world shows no layer of this name.',
  creature_limit: 'The world would have more creatures than its maxCreatures.',
  plugin_missing: 'A plugin is named, but its code is not in the catalog.',
  plugin_failed: 'A hook threw. The world it ran in has failed.',
  world_failed: 'The world failed earlier, and cannot go on.',
  check_failed: 'A helper of wildtick/testing found a fault, or waited in vain.',
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;

/** The way to a value inside some input, such as `['creatures', 0, 'x']`. */
export type Path = readonly (string | number)[];

/** Where an error arose. */
export interface ErrorDetails {
  readonly path?: Path;
  readonly plugin?: string;
  readonly hook?: string;
  readonly tick?: number;
  readonly field?: string;
  readonly creature?: number;
}

/** The base of the errors of the core, the host and the API: a stable code, a reason, and where it arose. */
export abstract class CodedError<
  Code extends string = string,
  Details extends ErrorDetails = ErrorDetails,
> extends Error {
  readonly code: Code;
  readonly details: Details;
  readonly #reason: string;

  constructor(code: Code, message: string, details: Details = {} as Details, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.details = details;
    this.#reason = message;
  }

  /** The message without the path in front. @internal */
  get reason(): string {
    return this.#reason;
  }

  /** Makes it an error about the value at `path`, in its details and at the start of its message. @internal */
  at(path: Path): this {
    const message = path.length === 0 ? this.#reason : `${formatPath(path)}: ${this.#reason}`;
    // The stack starts with the message, and is what Node prints of an error that nobody catches.
    const stack = this.stack?.replace(this.message, () => message);
    return Object.assign(this, { message, stack, details: { ...this.details, path: [...path] } });
  }
}

/** The one error that Wildtick throws. Branch on its `code`; the message is for people. */
export class WildtickError extends CodedError<ErrorCode> {
  override readonly name = 'WildtickError';
}

/** Writes a path as `creatures[0].x`. */
export function formatPath(path: Path): string {
  return path.map((step, n) => (typeof step === 'number' ? `[${step}]` : n === 0 ? step : `.${step}`)).join('');
}

/** An error about the value at `path`, whose message starts with that place. */
export function errorAt(code: ErrorCode, path: Path, problem: string): WildtickError {
  return new WildtickError(code, problem).at(path);
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
