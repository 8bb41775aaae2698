import { signal } from '@preact/signals-core';
import type { Frame } from 'wildtick/client';
import { lerp } from '../art/paint.ts';
import type { Comparison } from '../compare/comparison.ts';
import type { Timeline } from '../controls/timeline.ts';
import { byId, prefersReducedMotion } from '../dom.ts';
import type { Selection } from '../world/selection.ts';
import { Camera } from './camera.ts';
import { INTERPOLATED, INTERPOLATED_PLACES } from './creature-columns.ts';
import { LayerPicker } from './layer-picker.ts';
import { drawDifferences } from './marks.ts';
import { sensesOn } from './senses.ts';
import { WorldMap } from './world-map.ts';

/** Milliseconds. */
const FOLLOW_LAG = 180;

/** The map of the page's world, the map that it is compared with, and their one camera. */
export class Stage {
  readonly camera = new Camera();
  readonly showsOverlay = signal(false);
  readonly layers: LayerPicker;
  readonly map: WorldMap;
  readonly originalMap: WorldMap;
  readonly #selection: Selection;
  readonly #comparison: Comparison;
  readonly #timeline: Timeline;

  constructor(selection: Selection, comparison: Comparison, timeline: Timeline) {
    this.#selection = selection;
    this.#comparison = comparison;
    this.#timeline = timeline;
    const { camera, showsOverlay } = this;
    const view = { camera, showsOverlay, selected: selection.id };
    this.map = new WorldMap(byId('pane'), comparison.copy, view);
    this.originalMap = new WorldMap(byId('original-pane'), comparison.original, view);
    this.layers = new LayerPicker(comparison.copy);
    for (const map of [this.map, this.originalMap]) {
      map.decorations.push(sensesOn(map.session, view, timeline.preview), {
        state: () => !timeline.preview.value && comparison.differing.value,
        under: (ctx, shown) =>
          timeline.preview.value || drawDifferences(ctx, camera, shown, comparison.differing.value),
      });
    }

    const measure = (): void => {
      const { width, height } = byId('pane').getBoundingClientRect();
      Object.assign(camera, { width: Math.max(1, width), height: Math.max(1, height) });
    };
    measure();
    new ResizeObserver(measure).observe(byId('pane'));

    let isFramed = false;
    comparison.copy.config.subscribe((config) => {
      if (!config) return;
      const isSameLand = isFramed && camera.halfSize === config.terrain.halfSize;
      camera.halfSize = config.terrain.halfSize;
      // A model or a grid of tiles is best seen whole, and open country from nearer.
      const isGrid = !config.has('movement') || config.terrain.tiles !== undefined;
      if (!isSameLand) camera[isGrid ? 'showAll' : config.walls.length > 0 ? 'fitScreen' : 'fillScreen']();
      isFramed = true;
    });
  }

  /** `elapsed` is the milliseconds since the last call. */
  draw(now: number, elapsed: number): void {
    const [scene, original] =
      this.#timeline.preview.value ??
      this.#comparison.sample(now, this.map.isInstanced ? INTERPOLATED_PLACES : INTERPOLATED);
    const scale = this.layers.scaleFor([scene, original]);
    if (scene) this.#follow(scene.frame, elapsed);
    this.map.draw(scene, scale, now);
    if (this.#comparison.isOn.value) this.originalMap.draw(original, scale, now);
  }

  #follow({ creatures }: Frame, elapsed: number): void {
    const { id, isFollowed, frame } = this.#selection;
    if (!isFollowed.value) return;
    // Out of the map's area, it is only in its own stream.
    const table = [creatures, frame.value?.creatures].find((table) => table && table.indexOf(id.value!) >= 0);
    if (!table) return;
    const { camera } = this;
    const row = table.indexOf(id.value!);
    const [x, z] = [table.columns.x![row]!, table.columns.z![row]!];
    const isThere = Math.hypot(x - camera.x, z - camera.z) * camera.scale < 0.5;
    const share = isThere || prefersReducedMotion() ? 1 : 1 - Math.exp(-elapsed / FOLLOW_LAG);
    camera.centreOn(lerp(camera.x, x, share), lerp(camera.z, z, share));
  }
}
