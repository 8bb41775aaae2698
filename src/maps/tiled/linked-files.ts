// A Tiled map with the tilesets and templates that it points to.
import { dirname, isAbsolute, join } from 'node:path';
import { isObject } from '../../core/schema/json.ts';
import { quote } from '../../core/schema/messages.ts';
import { readDocument, TextError } from '../../text/document.ts';
import { MapError } from '../level.ts';
import { Element } from './element.ts';
import { readXml } from './xml.ts';

/** Gives the text of a file, or throws a {@link MapError} that says why not. */
export type ReadText = (path: string) => string;

/** The top four bits of a global tile id. The fourth turns hexagons, and is only cleared. */
const FLIP = { horizontal: 0x8000_0000, vertical: 0x4000_0000, diagonal: 0x2000_0000 };
const ID_BITS = 0x0fff_ffff;

/** A tile of a tileset, and how it is flipped where it is used. */
export interface Tile {
  readonly tileset: Element;
  /** What the tileset says of this tile, which may be nothing. */
  readonly entry: Element;
  readonly flips: Readonly<Record<keyof typeof FLIP, boolean>>;
}

/** An object with what its template and its tile give it. */
export interface MapObject {
  readonly element: Element;
  readonly tile: Tile | undefined;
}

interface Tileset {
  readonly firstId: number;
  readonly element: Element;
  readonly entries: ReadonlyMap<number, Element>;
}

function parse(text: string): unknown {
  try {
    return text.trimStart().startsWith('<') ? readXml(text.trimStart()) : readDocument(text).value;
  } catch (error) {
    throw error instanceof TextError ? new MapError(error.message) : error;
  }
}

/** Parses XML or JSON that must be a file of this type. */
export function parseTiled(text: string, type: 'map' | 'tileset' | 'template'): Element {
  const root = parse(text);
  if (isObject(root) && (root.type ?? type) === type) return new Element(root);
  throw new MapError(`This is no Tiled ${type}${isObject(root) ? `, but of the type ${quote(root.type)}` : ''}.`);
}

/** Finds the tile behind an id and the template behind an object. Each file is read once. */
export class LinkedFiles {
  readonly #path: string;
  readonly #readText: ReadText;
  readonly #files = new Map<string, Element>();
  readonly #templates = new Map<string, MapObject>();
  readonly #tilesets: readonly Tileset[];

  constructor(map: Element, path: string, readText: ReadText) {
    this.#path = path;
    this.#readText = readText;
    const tilesets = map.list('tilesets', 'tileset').map((link) => this.#tileset(link, path));
    this.#tilesets = tilesets.sort((a, b) => b.firstId - a.firstId);
  }

  /** The tile with a global id, which `user` has. */
  tile(globalId: number, user: Element, tilesets = this.#tilesets): Tile {
    const id = globalId & ID_BITS;
    const tileset = tilesets.find(({ firstId }) => firstId <= id);
    if (!tileset) throw user.error(`The tile ${id} is in no tileset. Add the tileset to the map.`);
    const has = (bit: number): boolean => (globalId & bit) !== 0;
    return {
      tileset: tileset.element,
      entry: tileset.entries.get(id - tileset.firstId) ?? new Element({}, tileset.element.place),
      flips: { horizontal: has(FLIP.horizontal), vertical: has(FLIP.vertical), diagonal: has(FLIP.diagonal) },
    };
  }

  /** An object of the map. What it sets itself wins over its template. */
  object(own: Element): MapObject {
    const tile = own.has('gid') ? this.tile(own.whole('gid', 1), own) : undefined;
    if (!own.has('template')) return { element: own, tile };
    const template = this.#template(own);
    const properties = [template.element, own].flatMap((from) => from.list('properties').map(({ values }) => values));
    const className = own.className || template.element.className;
    const values = { ...template.element.values, ...own.values, class: className, properties };
    return { element: new Element(values, own.place), tile: tile ?? template.tile };
  }

  #template(user: Element): MapObject {
    const path = pathOf(user.text('template'), this.#path);
    let template = this.#templates.get(path);
    if (template) return template;
    const file = this.#open(path, 'template', user);
    const element = file.part('object');
    const tilesets = file.has('tileset') ? [this.#tileset(file.part('tileset'), path)] : [];
    template = { element, tile: element.has('gid') ? this.tile(element.whole('gid', 1), file, tilesets) : undefined };
    this.#templates.set(path, template);
    return template;
  }

  #tileset(link: Element, from: string): Tileset {
    const element = link.has('source') ? this.#open(pathOf(link.text('source'), from), 'tileset', link) : link;
    const entries = new Map(element.list('tiles', 'tile').map((entry) => [entry.whole('id', 0), entry]));
    return { firstId: link.whole('firstgid', 1), element, entries };
  }

  #open(path: string, type: 'tileset' | 'template', user: Element): Element {
    try {
      const file = this.#files.get(path) ?? new Element(parseTiled(this.#readText(path), type).values, path);
      this.#files.set(path, file);
      return file;
    } catch (error) {
      throw error instanceof MapError ? user.error(`${path}: ${error.message}`) : error;
    }
  }
}

/** A link counts from the folder of the file that has it. */
function pathOf(link: string, from: string): string {
  const path = link.replaceAll('\\', '/');
  return isAbsolute(path) ? path : join(dirname(from), path);
}
