import { computed, effect, signal } from '@preact/signals-core';
import { confirm } from '../controls/confirm.ts';
import { byId, setText } from '../dom.ts';
import type { Point } from '../map/camera.ts';
import { doorsOf } from '../map/doors.ts';
import type { Drag } from '../map/gestures.ts';
import type { Stage } from '../map/stage.ts';
import { switchPlugins } from '../panel/plugin-switch.ts';
import { messageOf, toast } from '../toast.ts';
import type { Session } from '../world/session.ts';
import { DOOR } from '../world/world-config.ts';
import { BRUSHES, LINE_BRUSHES, type BrushName } from './brushes.ts';
import { applyEdit, fetchLevel, inverseOf, levelOf, type Edit } from './edits.ts';
import { drawSketch } from './sketch.ts';

/** CSS pixels by which a pointer may miss. */
const REACH = 9;

interface History {
  readonly done: readonly Edit[];
  readonly undone: readonly Edit[];
}

/** The Edit tool: its brushes, the stroke under way, and undo. */
export class Editor {
  readonly #session: Session;
  readonly #stage: Stage;
  readonly #brush = signal<BrushName>('wall');
  /** The first click of a line. */
  readonly #start = signal<Point | undefined>(undefined);
  readonly #sketch = signal<Edit | undefined>(undefined);
  /** By world, so that a visit to another loses nothing. */
  readonly #histories = signal<ReadonlyMap<string | undefined, History>>(new Map());
  /** The worlds whose user wants walls as scenery. */
  readonly #declined = new Set<string | undefined>();
  /** Each edit starts from the result of the last. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(session: Session, stage: Stage) {
    this.#session = session;
    this.#stage = stage;
    const state = computed(() => [this.#sketch.value, this.#start.value] as const);
    stage.map.decorations.push({
      state: () => state.value,
      over: (ctx) => drawSketch(ctx, stage.camera, ...state.value, session.config.value?.terrain.tiles),
    });

    const showBrush = (): void => {
      const radio = byId('brushes').querySelector<HTMLInputElement>(':checked')!;
      this.#brush.value = radio.value as BrushName;
      setText(byId('brush-hint'), radio.parentElement!.title);
      this.cancel();
    };
    showBrush();
    byId('brushes').addEventListener('change', showBrush);
    byId('tools').addEventListener('change', () => this.cancel());
    session.world.subscribe(() => this.cancel());

    byId('undo').onclick = () => this.#replay('done');
    byId('redo').onclick = () => this.#replay('undone');
    effect(() => {
      byId<HTMLButtonElement>('undo').disabled = !session.mayWrite || this.#history.done.length === 0;
      byId<HTMLButtonElement>('redo').disabled = !session.mayWrite || this.#history.undone.length === 0;
    });
  }

  tap(point: Point): void {
    const start = this.#start.value;
    if (!start && LINE_BRUSHES.includes(this.#brush.value)) this.#start.value = point;
    else this.#finish(start ? [start, point] : [point]);
  }

  /** Shows what a click would do. Undefined once the pointer has left the map. */
  hover(point: Point | undefined): void {
    const start = this.#start.value;
    this.#show(point && (start ? [start, point] : [point]));
  }

  drag(from: Point): Drag<Point> {
    const stroke = [from];
    this.#start.value = undefined;
    return {
      move: (to) => {
        stroke.push(to);
        this.#show(stroke);
      },
      end: () => this.#finish(stroke),
      cancel: () => this.cancel(),
    };
  }

  /** Returns whether a line had been begun. */
  cancel(): boolean {
    const hadBegun = this.#start.value !== undefined;
    this.#start.value = this.#sketch.value = undefined;
    return hadBegun;
  }

  get #history(): History {
    return this.#histories.value.get(this.#session.world.value) ?? { done: [], undone: [] };
  }

  #show(stroke: readonly Point[] | undefined): void {
    const scene = this.#session.sceneOf(this.#session.frame.value);
    const doors = doorsOf(scene?.frame).map(({ from, to }) => ({ type: DOOR, ...from, toX: to.x, toZ: to.z }) as const);
    const level = scene && levelOf(scene.config.terrain, doors);
    this.#sketch.value = stroke && level && BRUSHES[this.#brush.value](stroke, level, REACH / this.#stage.camera.scale);
  }

  #finish(stroke: readonly Point[]): void {
    const [brush, reach] = [this.#brush.value, REACH / this.#stage.camera.scale];
    this.#start.value = undefined;
    this.#show(stroke);
    const sketch = this.#sketch.value;
    this.#inTurn(async (isCurrent) => {
      try {
        const edit = BRUSHES[brush](stroke, await fetchLevel(this.#session), reach);
        if (!edit || (LINE_BRUSHES.includes(brush) && !(await this.#offerCollision(brush)))) return undefined;
        if (!isCurrent()) return undefined;
        const { done } = this.#history;
        await applyEdit(this.#session, edit);
        return { done: [...done, edit], undone: [] };
      } finally {
        if (this.#sketch.value === sketch) this.#sketch.value = undefined;
      }
    });
  }

  /** Undoes the last edit that is `done`, or does again the last that is `undone`. */
  #replay(from: keyof History): void {
    this.#inTurn(async () => {
      const { done, undone } = this.#history;
      const edit = this.#history[from].at(-1);
      if (!edit) return undefined;
      await applyEdit(this.#session, from === 'done' ? inverseOf(edit) : edit);
      return from === 'done'
        ? { done: done.slice(0, -1), undone: [...undone, edit] }
        : { done: [...done, edit], undone: undone.slice(0, -1) };
    });
  }

  /** `work` returns the new history, if it changed anything. */
  #inTurn(work: (isCurrent: () => boolean) => Promise<History | undefined>): void {
    const world = this.#session.world.value;
    const isCurrent = (): boolean => this.#session.world.value === world;
    this.#queue = this.#queue
      .then(async () => {
        const history = isCurrent() && (await work(isCurrent));
        if (history) this.#histories.value = new Map(this.#histories.value).set(world, history);
      })
      .catch((error: unknown) => toast(messageOf(error)));
  }

  /** Returns whether to go on. A wall can be scenery, but a door cannot. */
  async #offerCollision(brush: BrushName): Promise<boolean> {
    const session = this.#session;
    const { plugins } = await session.fetchScenario();
    const isDoor = brush === 'door';
    if (!session.server.plugins.value.some(({ id }) => id === 'collision')) return !isDoor;
    if (plugins.some((id) => id.split(':')[0] === 'collision')) return true;
    if (!isDoor && this.#declined.has(session.world.value)) return true;
    const isWanted = await confirm({
      title: isDoor ? 'Doors need collision' : 'Make walls solid?',
      text: 'The collision plugin is off, so creatures walk through walls and water. With it comes navigation, which finds the way round them.',
      yes: 'Turn on collision',
      no: isDoor ? 'Cancel' : 'Keep as scenery',
      isSafe: true,
    });
    if (isWanted) await switchPlugins(session, ['collision', 'navigation'], true);
    else this.#declined.add(session.world.value);
    return isWanted || !isDoor;
  }
}
