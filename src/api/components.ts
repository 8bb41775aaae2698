import { isObject, mapValues, type Json } from '../core/schema/json.ts';

/** Marks that the server and the core read, and that mean nothing to a client. */
const PRIVATE_KEYS = new Set(['x-component', 'x-unchecked', 'x-expected']);

/** Collects the named schemas of an OpenAPI document. */
export class Components {
  readonly #schemas = new Map<string, unknown>();

  /** In the order of their names. */
  get schemas(): Json {
    return Object.fromEntries([...this.#schemas].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  /** A copy of part of the document, with a reference in place of each named schema. */
  hoist(part: unknown): unknown {
    if (Array.isArray(part)) return part.map((item) => this.hoist(item));
    if (!isObject(part)) return part;
    const name = part['x-component'];
    if (typeof name !== 'string') return this.#copy(part);
    if (!this.#schemas.has(name)) this.#schemas.set(name, this.#copy(part));
    return { $ref: `#/components/schemas/${name}` };
  }

  #copy(part: Json): Json {
    const kept = Object.entries(part).filter(([key, value]) => value !== undefined && !PRIVATE_KEYS.has(key));
    const copy = mapValues(Object.fromEntries(kept), (value) => this.hoist(value));
    if (copy.type !== 'array' || !Array.isArray(copy.items)) return copy;
    // TypeBox writes a tuple as an older JSON Schema did.
    const { items, additionalItems = true, ...rest } = copy;
    return { ...rest, prefixItems: items, items: additionalItems };
  }
}
