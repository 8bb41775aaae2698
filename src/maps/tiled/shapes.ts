// What an object or a tile stands for. The nearest class wins: a collision shape's, an object's, a tile's, a layer's.
import type { Json } from '../../core/schema/json.ts';
import { rectangle, type Point, type Shape } from '../level.ts';
import type { NamedRole, Roles } from '../roles.ts';
import { outlineOf, placementOf, sizeOf, tileAsObject, tileInCell } from './geometry.ts';
import type { Outline, Size, Transform } from './geometry.ts';
import type { MapObject, Tile } from './linked-files.ts';

/** What a layer, with the groups round it, passes on to all that is in it. */
export interface Inherited {
  readonly role: NamedRole | undefined;
  readonly properties: Json;
  /** In pixels. */
  readonly offset: Point;
}

const SOLID: NamedRole = { role: 'solid', name: 'solid' };

/** Takes the noise of sines and cosines off, so that corners which meet are equal. */
const snapped = (tiles: number): number => Math.round(tiles * 1e6) / 1e6 + 0;

/** Makes shapes, in tiles, of what is on one layer. */
export class ShapeMaker {
  readonly #roles: Roles;
  readonly #cell: Size;
  readonly #layer: Inherited;

  constructor(roles: Roles, cell: Size, layer: Inherited) {
    this.#roles = roles;
    this.#cell = cell;
    this.#layer = layer;
  }

  /** None if the object stands for nothing. */
  ofObject({ element, tile }: MapObject): Shape[] {
    const role = this.#roles.of(element.className, tile?.entry.className ?? '') ?? this.#layer.role;
    const properties = { ...this.#layer.properties, ...tile?.entry.properties, ...element.properties };
    const meaning = { role, properties, origin: element.place };
    if (tile) return this.#ofPicture(tile, tileAsObject(tile, element, this.#cell), meaning);
    if (!role || element.has('text')) return [];
    return [{ ...meaning, ...role, ...this.#inTiles(outlineOf(element), placementOf(element)) }];
  }

  /** For a tile in the cell at the origin. None if it stands for nothing. */
  ofTile(tile: Tile, origin: string): Shape[] {
    const role = this.#roles.of(tile.entry.className) ?? this.#layer.role;
    const properties = { ...this.#layer.properties, ...tile.entry.properties };
    return this.#ofPicture(tile, tileInCell(tile, this.#cell), { role, properties, origin });
  }

  /** A tile's collision shapes, or else its whole rectangle if it has a role. A creature is one, whatever its shapes. */
  #ofPicture(
    tile: Tile,
    transform: Transform,
    { role, properties, origin }: Omit<Inherited, 'offset'> & { origin: string },
  ): Shape[] {
    const parts = role?.role === 'creature' ? [] : tile.entry.part('objectgroup').list('objects', 'object');
    const shapes = parts.flatMap((part): Shape[] => {
      const [outline, place] = [outlineOf(part), placementOf(part)];
      const own = this.#roles.of(part.className);
      // Points in a tile mark such things as where a torch hangs.
      if (!own && outline.points.length < 2) return [];
      const placed = this.#inTiles(outline, (point) => transform(place(point)));
      return [{ ...(own ?? role ?? SOLID), ...placed, properties: { ...properties, ...part.properties }, origin }];
    });
    if (shapes.length > 0 || !role) return shapes;
    const { width, height } = sizeOf(tile, this.#cell);
    const whole = this.#inTiles({ points: rectangle(0, 0, width, height), filled: true }, transform);
    return [{ ...role, ...whole, properties, origin }];
  }

  #inTiles({ points, filled }: Outline, transform: Transform): Outline {
    const { offset } = this.#layer;
    const { width, height } = this.#cell;
    const placed = points.map(transform);
    return {
      points: placed.map(({ x, z }) => ({ x: snapped((x + offset.x) / width), z: snapped((z + offset.z) / height) })),
      filled,
    };
  }
}
