import { errorAt, type Path } from '../errors.ts';
import { memoizeRecent } from '../memoize.ts';
import type { CommandResult, NewCreature } from '../plugin/context.ts';
import type { AnyPlugin } from '../plugin/declaration.ts';
import { NONE, OUTSIDE } from '../plugin/field.ts';
import type { Vocabulary } from '../scenario/schema.ts';
import type { WorldConfig } from '../scenario/world-config.ts';
import { closed } from '../schema/builders.ts';
import { copyOf, isObject, own, type Json } from '../schema/json.ts';
import { quote, unknownName } from '../schema/messages.ts';
import { validator, type Validator } from '../schema/validate.ts';
import type { Layout } from '../storage/layout.ts';
import type { Table } from '../storage/table.ts';
import type { WorldState } from '../storage/world-state.ts';
import type { ThingCommands } from './thing-commands.ts';

import { commandSchema, commandsOf, type AnyCommand, type CommandInfo } from './command-registry.ts';
import { refMapperOf, type RefMapper } from './creature-refs.ts';
import type { PluginDriver, PluginInstance } from './plugin-driver.ts';
import type { Population } from './population.ts';

/** What a command takes control of, and the command that lets go of it. */
export interface Claim {
  /** A later command with the same key takes over. */
  readonly key: string;
  readonly undo: AnyCommand | undefined;
}

interface Route extends CommandInfo {
  /** Its owner's place among the plugins; −1 for the core. */
  readonly place: number;
  readonly path: Path;
  readonly checkCommand: Validator<AnyCommand>;
  readonly checkArgs: Validator<Json>;
  readonly checkResult: Validator<Json>;
  readonly mapArgs: RefMapper | undefined;
  readonly mapResult: RefMapper | undefined;
}

const CODE = 'invalid_command';
const THING_COMMANDS = ['world.addThings', 'world.updateThing', 'world.removeThing'];

function routeOf(info: CommandInfo, plugins: readonly AnyPlugin[], isStrict: boolean): Route {
  const options = { code: CODE, isLegacy: !isStrict } as const;
  return {
    ...info,
    place: plugins.findIndex(({ name }) => name === info.owner),
    path: [info.type],
    checkCommand: validator(commandSchema(info), options),
    checkArgs: validator(closed(info.args), options),
    checkResult: validator(closed(info.returns ?? {}, { additionalProperties: true }), options),
    mapArgs: refMapperOf(closed(info.args)),
    mapResult: refMapperOf(closed(info.returns ?? {})),
  };
}

/** Finds the route of a type. Worlds that are alike share their routes, each of which is built on first use. */
const routerOf = memoizeRecent(
  (plugins: readonly AnyPlugin[], layout: Layout, vocabulary: Vocabulary, isStrict: boolean) => {
    const list = new Map(commandsOf(plugins, layout, vocabulary).map((info) => [info.type, info]));
    const routes = new Map<string, Route>();
    return (type: string, at: Path): Route => {
      const known = routes.get(type);
      if (known) return known;
      const info = list.get(type);
      if (!info) throw errorAt(CODE, [...at, 'type'], unknownName('command', type, list.keys()));
      const route = routeOf(info, plugins, isStrict);
      routes.set(type, route);
      return route;
    };
  },
);

/** Checks commands and hands them to their handlers, whether they come from outside or from a hook. */
export class CommandDispatcher {
  readonly #config: WorldConfig;
  #router: ReturnType<typeof routerOf> | undefined;
  readonly #instances: readonly PluginInstance[];
  readonly #state: WorldState;
  readonly #creatures: Table;
  readonly #things: ThingCommands;
  readonly #driver: PluginDriver;
  readonly #population: Population;

  constructor(
    config: WorldConfig,
    instances: readonly PluginInstance[],
    state: WorldState,
    driver: PluginDriver,
    population: Population,
    things: ThingCommands,
  ) {
    this.#config = config;
    this.#instances = instances;
    this.#state = state;
    this.#creatures = state.creatures;
    this.#things = things;
    this.#driver = driver;
    this.#population = population;
  }

  /** A command from outside in normal form. Throws `invalid_command` if it is malformed. */
  check(command: unknown, at: Path): AnyCommand {
    if (!isObject(command) || typeof command.type !== 'string') {
      const got = isObject(command) ? `one whose type is ${quote(command.type)}` : quote(command);
      throw errorAt(CODE, at, `Expected a command such as { "type": "world.remove", "creature": 1 }, got ${got}.`);
    }
    return this.#route(command.type, at).checkCommand(command, at);
  }

  /** Carries out a checked command from outside. */
  receive({ type, ...args }: AnyCommand): CommandResult {
    if (THING_COMMANDS.includes(type)) return this.#things[type.slice('world.'.length) as keyof ThingCommands](args);
    const route = this.#route(type);
    let unknown: number | undefined;
    const slotOf = (id: number): number => {
      const slot = this.#creatures.slotOf(id);
      if (slot === NONE || this.#population.isLeaving(slot)) unknown ??= id;
      return slot;
    };
    const inside = (route.mapArgs?.(args, slotOf) ?? args) as Json;
    if (unknown !== undefined)
      return { ok: false, code: 'creature_not_found', message: `No creature has the id ${unknown}.` };
    const result = this.#run(route, inside, OUTSIDE);
    if (!result.ok) return result;
    return (route.mapResult?.(result, (slot) => this.#creatures.id[slot]!) ?? result) as CommandResult;
  }

  /** The `send` with which the plugin `sender` reaches the commands of `owner`. */
  sender(sender: string, owner: string): (name: string, args: unknown) => CommandResult {
    const routes = new Map<string, Route>();
    const checked = (slot: number): number => this.#creatures.checked(slot);
    return (name, given) => {
      this.#driver.checkWritable(owner === 'world' ? name : 'send');
      let route = routes.get(name);
      if (route === undefined) routes.set(name, (route = this.#route(`${owner}.${name}`)));
      const args = route.checkArgs(given, route.path);
      route.mapArgs?.(args, checked);
      return this.#run(route, args, sender);
    };
  }

  claimOf({ type, ...args }: AnyCommand): Claim | undefined {
    const { owner, name, controls, onDisconnect } = this.#route(type);
    if (!controls && !onDisconnect) return undefined;
    const ask = <Answer>(option: string, question: () => Answer): Answer => {
      try {
        return question();
      } catch (error) {
        throw this.#driver.blame(owner, `${option} of ${type}`, error);
      }
    };
    const subject = ask('controls', () => controls?.(args)) ?? `${name} ${JSON.stringify(args.creature)}`;
    const undo = ask('onDisconnect', () => {
      const command = onDisconnect?.(args);
      return command && Object.assign({}, command[1], { type: `${owner}.${command[0]}` });
    });
    return { key: `${owner} ${subject}`, undo };
  }

  /** Call it when the versions have changed. */
  forgetRoutes(): void {
    this.#router = undefined;
  }

  #run(route: Route, args: Json, sender: string): CommandResult {
    const { type, name, place } = route;
    if (place < 0) return this.#runCore(name, args);
    const instance = this.#instances[place]!;
    const handler = own(instance.hooks.commands, name);
    if (!handler || (route.since ?? 1) > this.#state.versions[instance.name]!)
      return {
        ok: false,
        code: 'not_implemented',
        message: `This world's ${instance.name} has no handler for ${type}.`,
      };
    instance.context.sender = sender;
    const answer = this.#driver.ask(instance, type, handler, args);
    if (!answer.ok) return answer;
    try {
      return isObject(answer.value) ? this.#resultOf(route, answer.value) : { ok: true };
    } catch (error) {
      throw this.#driver.fail(instance.name, type, error);
    }
  }

  /** A checked copy of what a handler returned. That may be the result of a command which it sent on. */
  #resultOf({ checkResult, mapResult }: Route, { ok, ...values }: Json): CommandResult {
    if (ok === false) return { ok, code: String(values.code), message: String(values.message) };
    if ('type' in values || 'id' in values) throw new Error('A result cannot have the keys type and id. Rename them.');
    const result = copyOf(checkResult(values, ['result']));
    mapResult?.(result, (slot) => this.#creatures.checked(slot));
    return { ok: true, ...result };
  }

  #runCore(name: string, args: Json): CommandResult {
    if (name === 'spawn') return this.#population.spawn(args as NewCreature & Json);
    if (name === 'update') return this.#population.update(args.creature as number, args);
    this.#population.remove(args.creature as number, args.reason as string | undefined);
    return { ok: true };
  }

  #route(type: string, at: Path = []): Route {
    const { plugins, layout, vocabulary } = this.#config;
    return (this.#router ??= routerOf(plugins, layout, vocabulary, this.#state.isStrict))(type, at);
  }
}
