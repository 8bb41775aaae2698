// From nodes to plain values. Unlike the yaml package's own conversion, it takes linear time and names the line.
import { isAlias, isMap, isScalar, type Alias, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { isObject } from '../core/schema/json.ts';
import { quote } from '../core/schema/messages.ts';
import { MAX_ALIASED, MAX_DEPTH, TOO_DEEP } from './limits.ts';
import { lineAt, TextError } from './text-error.ts';

/** Aliased text counts as one more value for each of so many characters. */
const CHARACTERS_PER_VALUE = 64;

const COMMENT_BENEATH = /[^\n]*\n\s*#/y;

class Converter {
  readonly #text: string;
  readonly #anchors = new Map<string, unknown>();
  #aliased = 0;

  constructor(text: string) {
    this.#text = text;
  }

  valueOf(node: ParsedNode | null, depth: number): unknown {
    if (node === null) return null;
    if (isAlias(node)) return this.#alias(node, depth);
    if (!isScalar(node) && depth >= MAX_DEPTH) throw this.#error(node, TOO_DEEP);
    const value = isScalar(node) ? this.#scalar(node) : isMap(node) ? this.#map(node, depth) : this.#list(node, depth);
    // Only now, so that nothing can contain itself.
    if (node.anchor !== undefined) this.#anchors.set(node.anchor, value);
    return value;
  }

  #error(node: ParsedNode, problem: string): TextError {
    return new TextError(this.#text, node.range[0], problem);
  }

  #scalar(node: Scalar.Parsed): unknown {
    if (typeof node.value !== 'string' || !node.value.includes('\uFFFD')) return node.value;
    throw this.#error(node, `${quote(node.value)} has a character that is not UTF-8. Save the file as UTF-8.`);
  }

  #alias(node: Alias.Parsed, depth: number): unknown {
    if (this.#anchors.has(node.source)) return this.#copy(this.#anchors.get(node.source), depth, node);
    throw this.#error(node, `No anchor named ${quote(node.source)} is complete before this alias. Set it with &.`);
  }

  #copy(value: unknown, depth: number, alias: Alias.Parsed): unknown {
    this.#aliased += typeof value === 'string' ? 1 + Math.floor(value.length / CHARACTERS_PER_VALUE) : 1;
    if (this.#aliased > MAX_ALIASED) {
      throw this.#error(alias, `Aliases may stand for at most ${MAX_ALIASED} values in all. Use fewer.`);
    }
    if (typeof value !== 'object' || value === null) return value;
    if (depth >= MAX_DEPTH) throw this.#error(alias, TOO_DEEP);
    const copy = (item: unknown): unknown => this.#copy(item, depth + 1, alias);
    if (Array.isArray(value)) return value.map(copy);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [copy(key), copy(item)] as [string, unknown]));
  }

  #map({ items }: YAMLMap.Parsed, depth: number): unknown {
    const entries = new Map<string, unknown>();
    const keys = new Map<string, ParsedNode>();
    for (const [n, { key, value }] of items.entries()) {
      if (!isScalar(key)) throw this.#error(key, 'A key must be plain text.');
      if (value === null) this.#refuseDecimalComma(items[n - 1]?.value, key);
      const name = String(this.#scalar(key));
      const twin = keys.get(name);
      if (twin) {
        const first = lineAt(this.#text, twin.range[0]);
        throw this.#error(key, `${quote(name)} is given twice, first on line ${first}. Keep one.`);
      }
      keys.set(name, key);
      if (this.#isCommentedOut(value)) continue;
      const item = this.valueOf(value, depth + 1);
      if (name === '<<' && key.type === 'PLAIN') this.#merge(entries, item, key);
      else entries.set(name, item);
    }
    return Object.fromEntries(entries);
  }

  /** Commenting out all that stands under a key is to leave the key out. */
  #isCommentedOut(value: ParsedNode | null): boolean {
    if (!isScalar(value) || value.value !== null || value.source !== '' || value.anchor !== undefined) return false;
    COMMENT_BENEATH.lastIndex = value.range[0];
    return COMMENT_BENEATH.test(this.#text);
  }

  #merge(entries: Map<string, unknown>, sources: unknown, key: ParsedNode): void {
    for (const source of [sources].flat()) {
      if (!isObject(source)) throw this.#error(key, `<< merges maps, not ${quote(source)}.`);
      for (const [name, item] of Object.entries(source)) if (!entries.has(name)) entries.set(name, item);
    }
  }

  /** `[1,5]` is two numbers, but who writes `[1,5, 2]` means one and a half. */
  #list({ items, flow }: YAMLSeq.Parsed, depth: number): unknown {
    const isSpaced = flow && items.some((item, n) => n > 0 && item.range[0] - items[n - 1]!.range[1] > 1);
    if (isSpaced) items.forEach((item, n) => this.#refuseDecimalComma(items[n - 1], item));
    return items.map((item) => this.valueOf(item, depth + 1));
  }

  #refuseDecimalComma(before: ParsedNode | null | undefined, after: ParsedNode): void {
    if (!before || after.range[0] - before.range[1] !== 1) return;
    const written = this.#text.slice(before.range[0], after.range[1]);
    if (!/^[-+]?[\d.]+,[\d.]+$/.test(written)) return;
    const fix = 'Write numbers without a comma and decimals with a point, or put a space between two numbers.';
    throw this.#error(before, `${quote(written)} could be one number or two. ${fix}`);
  }
}

/** The plain value of a tree that was parsed from `text`, with its aliases copied and its `<<` merged. */
export function valueOf(root: ParsedNode, text: string): unknown {
  return new Converter(text).valueOf(root, 0);
}
