// A change to a level, as data, and how it is carried out on the server.
import type { Session } from '../world/session.ts';
import type { Terrain, Tiles, Wall } from '../world/world-config.ts';
import { changeDoors, fetchDoors, isSameDoor, type Door } from './doors.ts';

/** The pieces of a level, by the list that holds them. */
export interface Level extends Pick<Terrain, 'obstacles' | 'ponds' | 'ceilings'> {
  readonly walls: readonly Wall[];
  readonly doors: readonly Door[];
  readonly grid?: Tiles | undefined;
}

/** A tile of wall or of water. Where one is removed, the ground is free. */
export interface Tile {
  readonly column: number;
  readonly row: number;
  readonly kind: string;
}

export type Pieces = Partial<Omit<Level, 'grid'>> & { readonly tiles?: readonly Tile[] };

/** It names pieces, not places in lists, so that undoing it leaves alone what others have done since. */
export interface Edit {
  readonly add: Pieces;
  readonly remove: Pieces;
}

const TERRAIN_LISTS = ['obstacles', 'ponds', 'ceilings', 'walls'] as const;
type Piece = Level[(typeof TERRAIN_LISTS)[number]][number];

export function inverseOf({ add, remove }: Edit): Edit {
  return { add: remove, remove: add };
}

export async function fetchLevel(session: Session): Promise<Level> {
  const [{ terrain }, doors] = await Promise.all([session.fetchScenario(), fetchDoors(session)]);
  return levelOf(
    terrain,
    doors.map(({ door }) => door),
  );
}

export function levelOf({ obstacles, ponds, ceilings, walls = [], tiles }: Terrain, doors: readonly Door[]): Level {
  return { obstacles, ponds, ceilings, walls, doors, grid: tiles };
}

function retiled({ rows }: Tiles, add: readonly Tile[] = [], remove: readonly Tile[] = []): string[] {
  const lines = [...rows];
  for (const { column, row, kind } of [...remove.map((tile) => ({ ...tile, kind: '.' })), ...add]) {
    const line = lines[row];
    if (line?.[column]) lines[row] = line.slice(0, column) + kind + line.slice(column + 1);
  }
  return lines;
}

function placeOf(piece: Piece): string {
  return 'points' in piece
    ? [piece.kind, ...piece.points.map(({ x, z }) => [x, z])].join()
    : [piece.x, piece.z, piece.radius].join();
}

function edited(pieces: readonly Piece[], add: readonly Piece[] = [], remove: readonly Piece[] = []): Piece[] {
  const kept = [...pieces];
  for (const place of remove.map(placeOf)) {
    const index = kept.findLastIndex((piece) => placeOf(piece) === place);
    if (index >= 0) kept.splice(index, 1);
  }
  // A double click adds a piece twice, and so would an undo after a rewind has already brought it back.
  const taken = new Set(kept.map(placeOf));
  return [...kept, ...add.filter((piece) => !taken.has(placeOf(piece)))];
}

export async function applyEdit(session: Session, { add, remove }: Edit): Promise<void> {
  const lists = TERRAIN_LISTS.filter((list) => add[list] ?? remove[list]);
  const hasTiles = add.tiles ?? remove.tiles;
  if (lists.length > 0 || hasTiles) {
    const { terrain } = await session.fetchScenario();
    const changed = lists.map((list) => [list, edited(terrain[list] ?? [], add[list], remove[list])] as const);
    // Scattered trees are written out, or they would come twice, and move whenever a pond or a wall does.
    const scatter = { tree: 0, rock: 0, bush: 0 };
    const tiles = hasTiles && terrain.tiles && { rows: retiled(terrain.tiles, add.tiles, remove.tiles) };
    await session.changeScenario({
      terrain: { obstacles: terrain.obstacles, scatter, tiles, ...Object.fromEntries(changed) },
    });
  }
  const doors = (remove.doors ?? add.doors) ? await fetchDoors(session) : [];
  const gone = remove.doors?.flatMap((door) => doors.findLast((live) => isSameDoor(live.door, door))?.id ?? []);
  const fresh = add.doors?.filter((door) => !doors.some((live) => isSameDoor(live.door, door)));
  await changeDoors(session, fresh ?? [], gone ?? []);
}
