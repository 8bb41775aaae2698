// Reading and writing the user's files, with errors that name them.
import {
  accessSync,
  constants,
  createWriteStream,
  existsSync,
  realpathSync,
  lstatSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isCoded } from '../../host/errors.ts';
import { readDocument, TextError, type TextDocument } from '../../text/document.ts';
import { CliError, reasonOf } from '../failure.ts';

/** A scenario of a million creatures fits. */
const LARGEST_DOCUMENT = 128 * 1024 * 1024;

/** A value that the user gave, and the means to point at the place in it that an error is about. */
export interface InputDocument {
  /** The path, or the name of a built-in scenario. */
  readonly name: string;
  readonly value: unknown;
  /** An error about this value with the file and line put first. Other errors come back as they are. */
  locate(error: unknown): unknown;
}

export function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new CliError(`Cannot read ${path}: ${reasonOf(error)}.`);
  }
}

function parse(path: string, bytes: Uint8Array): TextDocument {
  if (bytes.length > LARGEST_DOCUMENT) throw new CliError(`${path}: YAML or JSON may be at most 128 MiB long.`);
  try {
    return readDocument(bytes);
  } catch (error) {
    throw error instanceof TextError ? new CliError(`${path}:${error.line}: ${error.problem}`) : error;
  }
}

/** The YAML or JSON in a file, whatever its name ends in. `firstKey` is advised for an empty one. */
export function readSource(path: string, bytes: Uint8Array = readBytes(path), firstKey = 'extends'): InputDocument {
  const document = parse(path, bytes);
  if (document.value === undefined)
    throw new CliError(`${path} is empty. Start it with the line "${firstKey}: meadow".`);
  return {
    name: path,
    value: document.value,
    locate(error) {
      if (!isCoded(error) || error.code === 'plugin_failed') return error;
      const { path: place = [], plugin } = error.details;
      // A plugin that refuses its settings, or does not fit the others, names only itself.
      const guess = error.code === 'invalid_plugin' ? ['plugins'] : ['settings', plugin ?? ''];
      const line = document.lineOf(place.length === 0 && plugin !== undefined ? guess : place);
      return new CliError(`${path}${line === undefined ? '' : `:${line}`}: ${error.message}`);
    },
  };
}

/** Does some work on a source's value, and adds the file and line to what that throws. */
export function within<Result>(source: InputDocument, work: (value: unknown) => Result): Result {
  try {
    return work(source.value);
  } catch (error) {
    throw source.locate(error);
  }
}

/** A link, a pipe or a device must not be replaced by a new file. */
export function isWrittenThrough(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() === false;
}

/** Refuses a path that could not be written, before the work whose result goes there. */
export function checkWritable(path: string): void {
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    if (path === '' || found?.isDirectory()) throw new Error('it is a folder');
    if (found) accessSync(path, constants.W_OK);
    if (!isWrittenThrough(path)) accessSync(dirname(path) + sep, constants.W_OK);
  } catch (error) {
    throw new CliError(`Cannot write ${path}: ${reasonOf(error)}.`);
  }
}

/** The same for all names of a file, links included. */
function placeOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path);
}

/** Like `checkWritable`, and also refuses to write over an input or a `--plugin` file, or twice to one place. */
export function checkOutputs(
  wanted: readonly (string | undefined)[],
  inputs: readonly string[],
  { plugin = [] }: { readonly plugin?: readonly string[] },
): void {
  const outputs = wanted.filter((path) => path !== undefined);
  const taken = [...inputs, ...plugin].map(placeOf);
  for (const path of outputs) {
    if (taken.includes(placeOf(path))) throw new CliError(`Cannot write ${path}: it is in use for something else.`);
    checkWritable(path);
    taken.push(placeOf(path));
  }
}

/** Writes a file whole or not at all. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    if (isWrittenThrough(path)) return writeFileSync(path, content);
    writeFileSync(draft, content, { flush: true });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new CliError(`Cannot write ${path}: ${reasonOf(error)}.`);
  }
}

/** Like `writeWhole`, a piece at a time. Without a path, it writes to stdout. */
export async function writeStream(
  chunks: Iterable<string> | AsyncIterable<Uint8Array>,
  path: string | undefined,
): Promise<void> {
  const isThrough = path === undefined || isWrittenThrough(path);
  const draft = isThrough ? path : `${path}.${process.pid}.tmp`;
  try {
    await (draft === undefined
      ? pipeline(chunks, process.stdout, { end: false })
      : pipeline(chunks, createWriteStream(draft, { flush: !isThrough })));
    if (!isThrough) renameSync(draft!, path);
  } catch (error) {
    if (!isThrough) rmSync(draft!, { force: true });
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (code !== 'EPIPE')
      throw syscall ? new CliError(`Cannot write ${path ?? 'the output'}: ${reasonOf(error)}.`) : error;
  }
}
