// Flags that several commands share, and the reading of their values.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { messageOf } from '../core/errors.ts';
import { suggest } from '../core/schema/messages.ts';
import { CliError } from './failure.ts';

/** Reads a flag's value as a whole number in a range. */
export function wholeNumber(least = 0, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  return (text) => {
    const value = /^\d+(e\d+)?$/i.test(text.trim()) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number ${range}, without separators.`);
  };
}

/** About thirty years. At any tick rate, its ticks can be counted exactly. */
const MAX_SECONDS = 1e9;

/** Reads a flag's value as a number of seconds. */
export function seconds(text: string): number {
  const value = /^(\d+\.?\d*|\.\d+)(e\d+)?$/i.test(text.trim()) ? Number(text) : NaN;
  if (value <= MAX_SECONDS) return value;
  throw new InvalidArgumentError(`Give seconds from 0 to ${MAX_SECONDS}, with a point for decimals and no unit.`);
}

/** Reads a flag's value as one of some lower-case words. */
export function choice(words: readonly string[]): (text: string) => string {
  return (text) => {
    if (words.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(suggest(text, words));
  };
}

/** Gathers the values of a flag that may be given several times. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** `--plugin`, whose values go to `loadCatalog`. */
export function pluginOption(): Option {
  return new Option('--plugin <file>', 'load plugins from a file or an installed package (repeatable)').argParser(
    repeated,
  );
}

export function untilOption(): Option {
  const description = "end early once a report or creatureCount meets it, as in 'eco.wolves=0' (repeatable)";
  return new Option('--until <condition>', description).argParser(repeated);
}

/** `--set`, whose values go to `worldOf`. */
export function setOption(): Option {
  return new Option('--set <name=value>', 'change a value, as in settings.sleep.threshold=50 (repeatable)').argParser(
    repeated,
  );
}

function variableOf({ long = '' }: Option): string {
  return `WILDTICK_${long.slice(2).toUpperCase().replaceAll('-', '_')}`;
}

function valueOf(option: Option, text: string): unknown {
  if (option.parseArg === repeated) return text.split(',').flatMap((item) => item.trim() || []);
  if (option.required) return option.parseArg ? option.parseArg<unknown>(text, undefined) : text;
  if (/^(1|true|yes|on)$/i.test(text)) return !option.negate;
  if (/^(0|false|no|off)$/i.test(text)) return option.negate;
  throw new InvalidArgumentError('Give true or false.');
}

/**
 * Fills the flags that were not given from variables such as WILDTICK_PORT. Commander's own way would take
 * WILDTICK_NO_AUTH=false for a yes, and would print a wrong value, which may be a secret.
 */
export function readEnvironment(command: Command, options: readonly Option[] = command.options): void {
  for (const option of options) {
    const text = process.env[variableOf(option)]?.trim();
    if (!text || command.getOptionValueSource(option.attributeName()) === 'cli') continue;
    try {
      command.setOptionValueWithSource(option.attributeName(), valueOf(option, text), 'env');
    } catch (error) {
      throw new CliError(`${variableOf(option)} is invalid. ${messageOf(error)}`);
    }
  }
}
