// Turns other programs' maps into scenarios.
import { Document, visit } from 'yaml';
import { formatPath, WildtickError } from '../core/errors.ts';
import type { Catalog } from '../core/plugin/catalog.ts';
import type { Json } from '../core/schema/json.ts';
import { Simulation } from '../core/simulation.ts';
import { decode } from '../text/decode.ts';
import { MapError, Omissions, type Level } from './level.ts';
import { isMovingAi, readMovingAi } from './moving-ai.ts';
import { Roles, type RoleNames } from './roles.ts';
import { scenarioOf, type Entries, type ListName } from './scenario.ts';
import { readTiled } from './tiled/index.ts';

export { MAP_LIMITS, MapError } from './level.ts';
export { DEFAULT_NAMES } from './roles.ts';

export interface ImportOptions extends RoleNames {
  /** The width of a tile, in units. */
  readonly cell: number;
  /** Gives the bytes of the map and of the files that it links to, or throws a {@link MapError}. */
  readonly readFile: (path: string) => Uint8Array;
}

export interface ImportedMap {
  /** Not yet checked, so a custom property may be out of range. */
  readonly scenario: Json;
  readonly rows: readonly string[];
  readonly entries: Entries;
  /** What was passed over, and how often. */
  readonly leftOut: ReadonlyMap<string, number>;
}

function readLevel(path: string, options: ImportOptions, omissions: Omissions): Level {
  const readText = (file: string): string => decode(options.readFile(file));
  const text = readText(path);
  if (text.trim() === '') throw new MapError('The file is empty.');
  if (isMovingAi(text)) {
    if (options.solid || options.water) throw new MapError('A Moving AI map has no layers or classes to name.');
    return readMovingAi(text, omissions);
  }
  if (!/^\s*[<{/]/.test(text)) {
    throw new MapError('This is neither a Tiled map, in XML or JSON, nor a Moving AI map, which starts "type octile".');
  }
  const roles = new Roles(options);
  const level = readTiled(text, { path, readText, roles, omissions });
  roles.checkAllUsed();
  return level;
}

/** Reads a Moving AI or Tiled map, whatever its name ends in. Throws a {@link MapError}. */
export function importMap(path: string, options: ImportOptions): ImportedMap {
  const omissions = new Omissions();
  const level = readLevel(path, options, omissions);
  return { ...scenarioOf(level, options.cell, omissions), rows: level.rows, leftOut: omissions.counts };
}

/** Makes sure that the scenario starts. If not, the {@link MapError} names the place in the map that is at fault. */
export function checkImport({ scenario, entries }: ImportedMap, catalog: Catalog): void {
  try {
    Simulation.create(scenario, catalog);
  } catch (error) {
    if (!(error instanceof WildtickError)) throw error;
    const { path = [] } = error.details;
    const [list, index, ...rest] = path[0] === 'terrain' ? path.slice(1) : path;
    const entry = typeof index === 'number' ? entries[list as ListName]?.[index] : undefined;
    throw new MapError(
      entry ? [entry.origin, formatPath(rest), error.reason].filter(Boolean).join(': ') : error.message,
    );
  }
}

/** A scenario as YAML with one line for each entry of a list, and the rows of tiles in line with each other. */
export function yamlOf(scenario: Json): string {
  const document = new Document(scenario, { aliasDuplicateObjects: false });
  visit(document, {
    Map: (key, node) => void (node.flow = typeof key === 'number'),
    Scalar: (_, node) => void (/^[#~.]+$/.test(String(node.value)) && (node.type = 'QUOTE_SINGLE')),
  });
  return document.toString({ lineWidth: 0 });
}
