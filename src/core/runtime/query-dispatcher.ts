import { errorAt, type Path } from '../errors.ts';
import type { CommandResult } from '../plugin/context.ts';
import type { AnyPlugin } from '../plugin/declaration.ts';
import { NONE } from '../plugin/field.ts';
import { closed } from '../schema/builders.ts';
import { isObject, own, type Json } from '../schema/json.ts';
import { quote, unknownName } from '../schema/messages.ts';
import { validator, type Validator } from '../schema/validate.ts';
import type { Table } from '../storage/table.ts';
import { commandSchema, queriesOf, type AnyCommand, type QueryInfo } from './command-registry.ts';
import { refMapperOf, type RefMapper } from './creature-refs.ts';
import type { PluginDriver, PluginInstance } from './plugin-driver.ts';

interface Route extends QueryInfo {
  readonly instance: PluginInstance;
  readonly checkQuery: Validator<AnyCommand>;
  readonly checkArgs: Validator<Json>;
  readonly checkResult: (result: unknown) => CommandResult;
  readonly mapArgs: RefMapper | undefined;
  readonly mapResult: RefMapper | undefined;
}

const OPTIONS = { code: 'invalid_query' } as const;

/** Checks queries and hands them to their handlers, whether they come from outside or from a hook. */
export class QueryDispatcher {
  readonly #list: ReadonlyMap<string, QueryInfo>;
  readonly #routes = new Map<string, Route>();
  readonly #instances: readonly PluginInstance[];
  readonly #creatures: Table;
  readonly #driver: PluginDriver;

  constructor(
    plugins: readonly AnyPlugin[],
    instances: readonly PluginInstance[],
    creatures: Table,
    driver: PluginDriver,
  ) {
    this.#list = new Map(queriesOf(plugins).map((info) => [info.type, info]));
    this.#instances = instances;
    this.#creatures = creatures;
    this.#driver = driver;
  }

  /** A query from outside in normal form. Throws `invalid_query` if it is malformed. */
  check(query: unknown, at: Path): AnyCommand {
    if (isObject(query) && typeof query.type === 'string') return this.#route(query.type, at).checkQuery(query, at);
    const got = isObject(query) ? `one whose type is ${quote(query.type)}` : quote(query);
    throw errorAt(OPTIONS.code, at, `Expected a query, which is an object with a type, got ${got}.`);
  }

  /** Answers a checked query from outside. */
  receive({ type, ...args }: AnyCommand): CommandResult {
    const route = this.#route(type);
    let unknown: number | undefined;
    const slotOf = (id: number): number => {
      const slot = this.#creatures.slotOf(id);
      if (slot === NONE) unknown ??= id;
      return slot;
    };
    const inside = route.mapArgs?.(args, slotOf) ?? args;
    if (unknown !== undefined)
      return { ok: false, code: 'creature_not_found', message: `No creature has the id ${unknown}.` };
    const result = this.#run(route, inside);
    return (
      result.ok ? (route.mapResult?.(result, (slot) => this.#creatures.id[slot]!) ?? result) : result
    ) as CommandResult;
  }

  /** The `query` with which a plugin asks `owner`. */
  asker(owner: string): (name: string, args: unknown) => CommandResult {
    return (name, given) => {
      const route = this.#route(`${owner}.${name}`);
      const args = route.checkArgs(given, [route.type]);
      route.mapArgs?.(args, (slot) => this.#creatures.checked(slot));
      return this.#run(route, args);
    };
  }

  #run({ type, name, instance, checkResult }: Route, args: unknown): CommandResult {
    const handler = own(instance.hooks.queries, name);
    if (handler) return this.#driver.read(instance, type, handler, args, checkResult);
    return { ok: false, code: 'not_implemented', message: `This world's ${instance.name} has no handler for ${type}.` };
  }

  #route(type: string, at: Path = []): Route {
    const known = this.#routes.get(type);
    if (known) return known;
    const info = this.#list.get(type);
    if (!info) throw errorAt(OPTIONS.code, [...at, 'type'], unknownName('query', type, this.#list.keys()));
    const checkValues = validator(closed(info.returns), OPTIONS);
    const mapResult = refMapperOf(closed(info.returns));
    const route: Route = {
      ...info,
      instance: this.#instances.find(({ name }) => name === info.owner)!,
      checkQuery: validator(commandSchema(info), OPTIONS),
      checkArgs: validator(closed(info.args), OPTIONS),
      // A handler may return the answer to a query that it asked in turn.
      checkResult: (result) => {
        const { ok, ...rest } = { ...(result as Json | undefined) };
        if (ok === false) return { ok, code: String(rest.code), message: String(rest.message) };
        const values = checkValues(rest, ['result']);
        mapResult?.(values, (slot) => this.#creatures.checked(slot));
        return { ok: true, ...values };
      },
      mapArgs: refMapperOf(closed(info.args)),
      mapResult,
    };
    this.#routes.set(type, route);
    return route;
  }
}
