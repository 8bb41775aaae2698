import { isObject, type Json } from '../../core/schema/json.ts';
import { quote } from '../../core/schema/messages.ts';
import { foldCase } from '../../core/schema/validate.ts';
import { MapError } from '../level.ts';

/** A part of a Tiled file, from XML or JSON, whose values are checked as they are read. */
export class Element {
  readonly values: Json;
  /** Such as `layer "Walls", object 7`. Empty for the map itself. */
  readonly place: string;

  constructor(values: Json, place = '') {
    this.values = values;
    this.place = place;
  }

  /** An error about this part. */
  error(problem: string): MapError {
    return new MapError(this.place === '' ? problem : `${this.place}: ${problem}`);
  }

  has(key: string): boolean {
    return this.values[key] !== undefined && this.values[key] !== false;
  }

  /** Without a fallback, the value must be there. */
  number(key: string, fallback?: number): number {
    const { [key]: value = fallback } = this.values;
    const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
    if (typeof number === 'number' && Number.isFinite(number)) return number;
    throw this.error(value === undefined ? `"${key}" is missing.` : `"${key}" must be a number, not ${quote(value)}.`);
  }

  /** A whole number of at least `least`. */
  whole(key: string, least: number, fallback?: number): number {
    const number = this.number(key, fallback);
    if (Number.isSafeInteger(number) && number >= least) return number;
    throw this.error(`"${key}" must be a whole number${least > -Infinity ? ` from ${least}` : ''}, not ${number}.`);
  }

  text(key: string): string {
    const value = this.values[key] ?? '';
    if (typeof value === 'string') return value;
    throw this.error(`"${key}" must be text, not ${quote(value)}.`);
  }

  /** The part under a key, which is empty if it is missing. */
  part(key: string): Element {
    const value = this.values[key] ?? {};
    if (isObject(value)) return new Element(value, this.place);
    throw this.error(`"${key}" must be an object, not ${quote(value)}.`);
  }

  /** The parts listed under a key. With a `noun`, each is known by that and by its name or id. */
  list(key: string, noun?: string): Element[] {
    const items = this.values[key] ?? [];
    if (!Array.isArray(items) || !items.every(isObject)) {
      throw this.error(`"${key}" must be a list of objects. Save the map with Tiled 1.2 or later.`);
    }
    return items.map((item, n) => {
      const name = noun === 'object' ? item.id : item.name || item.source || item.id;
      const label = typeof name === 'string' && /^\d+$/.test(name) ? name : quote(name ?? n + 1);
      return new Element(item, [this.place, noun && `${noun} ${label}`].filter(Boolean).join(', '));
    });
  }

  /** The class of an object or a tile, which is `class` in Tiled 1.9 and `type` before and since. */
  get className(): string {
    return this.text('class') || this.text('type');
  }

  /** Custom properties. A name without a dot is in lower case. */
  get properties(): Json {
    const entries = this.list('properties').map((property) => {
      const name = property.text('name').trim();
      return [name.includes('.') ? name : foldCase(name), property.values.value] as const;
    });
    return Object.fromEntries(entries);
  }
}
