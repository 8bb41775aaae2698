// From an agent's numbers to its command.
import { errorAt, type Path } from '../../core/errors.ts';
import { commandsOf } from '../../core/runtime/command-registry.ts';
import { FARTHEST, type JsonSchema } from '../../core/schema/builders.ts';
import { own, type Json } from '../../core/schema/json.ts';
import { unknownName } from '../../core/schema/messages.ts';
import type { Simulation } from '../../core/simulation.ts';
import type { ActionInfo, Task } from '../../protocol/lockstep.ts';

const AT = ['task', 'action'] as const;

function infoOf(name: string, schema: JsonSchema, at: Path): ActionInfo {
  const { type, minimum = schema.exclusiveMinimum, maximum = schema.exclusiveMaximum } = schema;
  const labels = schema.enum ?? schema.anyOf?.map((choice) => choice.const);
  if (labels && !labels.includes(undefined)) return { name, type: 'choice', min: 0, max: labels.length - 1, labels };
  if (type === 'boolean') return { name, type: 'flag', min: 0, max: 1 };
  if (type !== 'number' && type !== 'integer') throw errorAt('invalid_argument', at, `A number cannot fill "${name}".`);
  return { name, type, ...(minimum !== undefined && { min: minimum }), ...(maximum !== undefined && { max: maximum }) };
}

/** Checks a task's action against a world, and says what each of its numbers is. */
export function describeActions(simulation: Simulation, action: Task['action']): ActionInfo[] {
  const { plugins, layout, vocabulary } = simulation.config;
  const commands = commandsOf(plugins, layout, vocabulary).filter(({ args }) => 'creature' in args);
  const command = commands.find(({ type }) => type === action.command.type);
  if (!command) {
    const problem = unknownName(
      'command for a creature',
      String(action.command.type),
      commands.map(({ type }) => type),
    );
    throw errorAt('invalid_command', [...AT, 'command', 'type'], problem);
  }
  const names = Object.keys(command.args).filter((name) => name !== 'creature');
  const actions = action.arguments.map((name, n) => {
    const at = [...AT, 'arguments', n];
    if (!names.includes(name)) throw errorAt('invalid_argument', at, unknownName('argument', name, names));
    if (action.arguments.indexOf(name) < n) throw errorAt('invalid_argument', at, `"${name}" is given twice.`);
    return infoOf(name, own(command.args, name) as JsonSchema, at);
  });
  // A trial finds what else is wrong with the command, such as an argument that nothing fills.
  const middles = actions.map(({ min = -FARTHEST, max = min + 2 * FARTHEST }) => (min + max) / 2);
  simulation.check(commandOf(action.command, actions, [1, ...middles]), [...AT, 'command']);
  return actions;
}

/** The command of one agent, from its id and then its numbers. */
export function commandOf(base: Json, actions: readonly ActionInfo[], order: readonly number[]): Json {
  const command = { ...base };
  command.creature = order[0];
  actions.forEach(({ name, type, labels }, n) => {
    const number = type === 'number' ? order[n + 1]! : Math.round(order[n + 1]!);
    command[name] = labels ? labels[number] : type === 'flag' ? number === 1 : number;
  });
  return command;
}
