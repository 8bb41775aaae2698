// The public names of the Python package. They are read from its source, whose layout ruff fixes, so no Python is needed.
import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = 'python/src/wildtick';

/** Users get these from `gymnasium.make` or from a server, and never import them. */
const ENVIRONMENTS = ['Env', 'VectorEnv', 'ParallelEnv'];

const read = (file: string): string => readFileSync(`${FOLDER}/${file}`, 'utf8');
const matches = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1]!);
const exportsOf = (file: string): string[] => matches(/__all__ = \[([^\]]*)/.exec(read(file))![1]!, /"(\w+)"/g);

/** A definition at the top of a file, with all that is indented under it. */
function definitionOf(name: string, source: string): string {
  return new RegExp(`^(?:class|def) ${name}\\b.*\\n(?:[ )].*\\n|\\n)*`, 'm').exec(source)?.[0] ?? '';
}

/** A line for a function, and one for each parameter: with its place unless it is only a keyword, and `?` for a default. */
function functionLines(name: string, definition: string): string[] {
  let list = /\(([^]*?)\) ->/.exec(definition)![1]!;
  while (/[[(]/.test(list)) list = list.replace(/\[[^[\]()]*\]|\([^[\]()]*\)/g, '');
  const parameters = list.split(',').flatMap((text) => (['', 'self'].includes(text.trim()) ? [] : text.trim()));
  const firstStar = parameters.findIndex((text) => text.startsWith('*'));
  const lines = parameters.map((text, n) => {
    const place = firstStar < 0 || n < firstStar ? `${n + 1}: ` : '';
    return `${name}(${place}${/^\*{0,2}\w*/.exec(text)![0]}${text.includes('=') ? '?' : ''})`;
  });
  return [name, ...lines.filter((line) => !line.endsWith('(*)'))];
}

function classLines(name: string, definition: string): string[] {
  const attributes = [
    ...matches(definition, /^ {4}([a-z]\w*)(?::| =) /gm),
    ...matches(definition, /^ +self\.([a-z]\w*)(?::[^=\n]*)? = /gm),
  ];
  // `close_extras` is Gymnasium's to call.
  const methods = [...definition.matchAll(/^ {4}def (?!close_extras)([a-z]\w*)[^]*?\) ->/gm)];
  return [
    name,
    ...new Set(attributes.map((attribute) => `${name}.${attribute}`)),
    ...methods.flatMap(([signature, method]) => functionLines(`${name}.${method}`, signature)),
  ];
}

export function pythonNames(): string[] {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith('.py'));
  const source = files.sort().map(read).join('\n');
  const constructorOf = (name: string): string => /def __init__[^]*/.exec(definitionOf(name, source))![0];
  const linesOf = (name: string): string[] => {
    const definition = definitionOf(name, source);
    if (definition.startsWith('def')) return functionLines(name, definition);
    return classLines(name, name === 'Task' ? definitionOf('_RequiredKeys', source) + definition : definition);
  };
  const options = functionLines('', constructorOf('OpenTask')).filter((line) => /^\([a-z]/.test(line));
  return [
    ...[...exportsOf('__init__.py'), ...ENVIRONMENTS].flatMap(linesOf),
    ...functionLines('Client', constructorOf('Client')).slice(1),
    ...[...options, '(autoreset_mode?)'].filter((line) => line !== '(server?)').map((line) => `environment${line}`),
    ...exportsOf('tasks/__init__.py').map((name) => `tasks.${name}`),
    ...matches(read('registration.py'), /"(Wildtick\/[\w-]+)"/g),
  ].map((line) => `python ${line}`);
}
