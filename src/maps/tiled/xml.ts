// Tiled's XML (.tmx, .tsx, .tx), brought into the shape of its JSON. Attributes stay text.
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { messageOf } from '../../core/errors.ts';
import type { Json } from '../../core/schema/json.ts';
import { MapError } from '../level.ts';

/** An element as the parser gives it: its children under its tag, and its attributes under `:@`. */
type XmlNode = Readonly<Record<string, unknown>>;

interface XmlElement {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly XmlNode[];
}

const LAYER_TYPES: Readonly<Record<string, string>> = {
  layer: 'tilelayer',
  objectgroup: 'objectgroup',
  imagelayer: 'imagelayer',
  group: 'group',
};

function elementsOf(nodes: readonly XmlNode[]): XmlElement[] {
  return nodes.flatMap((node) => {
    const tag = Object.keys(node).find((key) => key !== ':@')!;
    if (tag === '#text') return [];
    return { tag, attributes: (node[':@'] ?? {}) as XmlElement['attributes'], children: node[tag] as XmlNode[] };
  });
}

function textOf({ children }: XmlElement): string {
  return children.map((child) => (child['#text'] as string | undefined) ?? '').join('');
}

function propertyOf(element: XmlElement): Json {
  const { name, type, value = textOf(element) } = element.attributes;
  if (type === 'int' || type === 'float') return { name, value: Number(value) };
  return { name, value: type === 'bool' ? value === 'true' : value };
}

/** Tiles are an element each, or else one text. */
function dataOf(element: XmlElement, encoding: string | undefined): string | string[] {
  return encoding ? textOf(element) : elementsOf(element.children).map(({ attributes }) => attributes.gid ?? '0');
}

function tilesOf(data: XmlElement): Json {
  const { encoding, compression } = data.attributes;
  const chunks = elementsOf(data.children)
    .filter(({ tag }) => tag === 'chunk')
    .map((chunk) => ({ ...chunk.attributes, data: dataOf(chunk, encoding) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: dataOf(data, encoding) }) };
}

function pointsOf({ attributes: { points = '' } }: XmlElement): Json[] {
  return (points.match(/\S+/g) ?? []).map((pair) => ({ x: pair.split(',')[0], y: pair.replace(/^[^,]*,?/, '') }));
}

function jsonOf(element: XmlElement): Json {
  const json: Json = { ...element.attributes };
  const lists: Record<string, Json[]> = {};
  for (const child of elementsOf(element.children)) {
    const { tag, attributes } = child;
    const isOnlyOne = element.tag === 'template' || (element.tag === 'tile' && tag === 'objectgroup');
    if (isOnlyOne || tag === 'tileoffset') json[tag] = jsonOf(child);
    else if (Object.hasOwn(LAYER_TYPES, tag)) (lists.layers ??= []).push({ ...jsonOf(child), type: LAYER_TYPES[tag] });
    else if (['tileset', 'tile', 'object'].includes(tag)) (lists[`${tag}s`] ??= []).push(jsonOf(child));
    else if (['ellipse', 'capsule', 'point', 'text'].includes(tag)) json[tag] = true;
    else if (tag === 'polygon' || tag === 'polyline') json[tag] = pointsOf(child);
    else if (tag === 'properties') json.properties = elementsOf(child.children).map(propertyOf);
    else if (tag === 'image') Object.assign(json, { imagewidth: attributes.width, imageheight: attributes.height });
    else if (tag === 'data') Object.assign(json, tilesOf(child));
  }
  return { ...json, ...lists };
}

/** The root element of a map, a tileset or a template, with its tag as `type`. */
export function readXml(text: string): Json {
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) throw new MapError(`Line ${verdict.err.line}: this is not whole XML. ${verdict.err.msg}`);
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    ignoreDeclaration: true,
    ignorePiTags: true,
    parseTagValue: false,
    htmlEntities: true,
  });
  try {
    const root = elementsOf(parser.parse(text) as XmlNode[])[0]!;
    return { ...jsonOf(root), type: root.tag };
  } catch (error) {
    throw new MapError(`The XML cannot be read: ${messageOf(error)}`);
  }
}
