import type { Command, StreamEvent } from 'wildtick/client';
import type { Point } from '../map/camera.ts';
import { toast } from '../toast.ts';
import { spaced } from '../format.ts';
import type { Selection } from '../world/selection.ts';
import type { Session } from '../world/session.ts';
import type { Control } from './keyboard.ts';

/** Up the screen is −Z. */
export const DIRECTIONS: Partial<Record<Control, Point>> = {
  up: { x: 0, z: -1 },
  down: { x: 0, z: 1 },
  left: { x: -1, z: 0 },
  right: { x: 1, z: 0 },
};

/** Turns the user's presses into commands for the selected creature. */
export class InputController {
  readonly #session: Session;
  readonly #selection: Selection;
  readonly #held = new Set<Control>();
  /** The creature that the held controls act on. */
  #creature: number | undefined;
  /** Set if this page has taken control of it. Only who took control gives it back. */
  #control: 'waiting' | 'underWay' | undefined;
  /** Creatures that this page has sent somewhere, and that are no longer selected. Each is released once it is there. */
  readonly #underWay = new Set<number>();

  constructor(session: Session, selection: Selection) {
    this.#session = session;
    this.#selection = selection;
    selection.id.subscribe((id) => {
      void this.leave();
      this.#creature = id;
      this.#control = id !== undefined && this.#underWay.delete(id) ? 'underWay' : undefined;
    });
    session.world.subscribe(() => this.#underWay.clear());
    session.frame.subscribe((frame) => frame?.events.forEach((event) => this.#onArrival(event)));
    addEventListener('pagehide', () => void this.leave());
    // The server let go of everything when the socket closed. What is still down is pressed again.
    session.connection.subscribe(
      (connection) => connection === 'open' && this.#held.forEach((control) => this.#apply(control, 'down')),
    );
    selection.frame.subscribe((frame) => frame?.events.forEach((event) => this.#explain(event)));
  }

  press(control: Control): void {
    if (this.#creature === undefined) {
      // With nobody selected, the directions move the map.
      if (!DIRECTIONS[control]) toast('Select a creature first: click one, or press N.');
      return;
    }
    if (!this.#allows(DIRECTIONS[control] ? 'movement.drive' : 'stance.key')) return;
    // Standing up ends the holds, whose keys may still be down.
    if (control === 'jump') for (const key of ['crouch', 'prone'] as const) this.#held.delete(key);
    else this.#held.add(control);
    if (DIRECTIONS[control]) this.#selection.isFollowed.value = true;
    this.#apply(control, 'down');
  }

  release(control: Control, heldMs: number): void {
    if (this.#held.delete(control)) this.#apply(control, 'up', heldMs);
  }

  cancel(control: Control): void {
    if (this.#held.delete(control)) this.#apply(control, 'cancel');
  }

  /** Returns whether it gave the order. */
  sendTo({ x, z }: Point): boolean {
    if (this.#creature === undefined) toast('Select a creature first, then send it somewhere.');
    else if (this.#allows('movement.goTo')) {
      void this.#order({ type: 'movement.goTo', x, z });
      return true;
    }
    return false;
  }

  /** Ends the selection. A creature that this page controls wanders again, also if it was on its way. */
  letGo(): void {
    if (this.#control) this.#control = 'waiting';
    this.#selection.select(undefined);
  }

  /** Frees the selected creature whoever holds it. A rewind, too, can bring back a hold whose key came up long ago. */
  free(): void {
    const isSet = (field: string): boolean => !!this.#selection.frame.value?.creatures.columns[field]?.[0];
    // Nothing needless is sent, since any command branches off a recording.
    for (const key of ['crouch', 'prone']) {
      if (isSet(`stance.${key}Held`)) void this.#order({ type: 'stance.key', key, action: 'cancel' });
    }
    if (isSet('movement.controlled')) void this.#order({ type: 'movement.release' });
    this.#control = undefined;
  }

  /** Lets go of the selected creature. Left under orders, it would stand until it starved. */
  async leave(): Promise<void> {
    for (const control of this.#held) this.cancel(control);
    const control = this.#control;
    this.#control = undefined;
    if (control === 'underWay') this.#underWay.add(this.#creature!);
    else if (control === 'waiting') await this.#order({ type: 'movement.release' });
  }

  #onArrival({ type, creature }: StreamEvent): void {
    if (type !== 'movement.arrived' && type !== 'movement.gaveUp') return;
    if (creature === this.#creature && this.#control) this.#control = 'waiting';
    else if (this.#underWay.delete(creature as number)) void this.#session.send({ type: 'movement.release', creature });
  }

  #allows(type: string): boolean {
    const plugin = type.split('.')[0]!;
    const { server, config } = this.#session;
    if (server.access.value === 'view') toast('Your token may only watch.');
    else if (!config.value) return false;
    else if (!this.#session.maySend(type)) toast(`Your token may not send ${type}.`);
    else if (!this.#session.maySend(type, this.#creature)) toast('That creature is not yours. Press N for your own.');
    else if (!config.value.has(plugin)) toast(`The ${plugin} plugin is off. Switch it on under Rules.`);
    else return true;
    return false;
  }

  #apply(control: Control, action: 'down' | 'up' | 'cancel', heldMs?: number): void {
    if (!DIRECTIONS[control]) return void this.#order({ type: 'stance.key', key: control, action, heldMs });
    const sum = (axis: keyof Point): number =>
      [...this.#held].reduce((total, key) => total + (DIRECTIONS[key]?.[axis] ?? 0), 0);
    const length = Math.hypot(sum('x'), sum('z')) || 1;
    void this.#order({ type: 'movement.drive', x: sum('x') / length, z: sum('z') / length });
  }

  async #order(command: Command): Promise<void> {
    const { config, frame } = this.#session;
    if (!config.value?.has(command.type.split('.')[0]!) || frame.value?.status === 'failed') return;
    // Letting go of the keys of a creature that has gone is no news.
    if (this.#selection.stream?.frame?.creatures.count === 0) return;
    if (command.type === 'movement.drive') this.#control = 'waiting';
    if (command.type === 'movement.goTo') this.#control = 'underWay';
    const result = await this.#session.send({ creature: this.#creature, ...command });
    if (!result?.ok || !result.deferred) return;
    const code = this.#selection.frame.value?.creatures.columns['movement.activity']?.[0] ?? -1;
    const activity = config.value?.field('movement.activity')?.labels?.[code] ?? 'busy';
    toast(`It is ${spaced(activity)}, and will obey once it is free.`);
  }

  #explain({ type, creature, wanted, reason }: StreamEvent): void {
    const config = this.#session.config.value;
    if (creature !== this.#creature || !config) return;
    if (type === 'movement.gaveUp')
      toast(reason === 'unreachable' ? 'There is no way there.' : 'It gave up: something is in the way.');
    if (type !== 'stance.blocked') return;
    const { x, z } = this.#selection.frame.value!.creatures.columns;

    const above = config.terrain.ceilings.filter((at) => Math.hypot(at.x - x![0]!, at.z - z![0]!) <= at.radius);
    const room = above.length > 0 ? `is ${Math.min(...above.map(({ clearance }) => clearance))} high` : 'was too low';
    const needed = config.number('stance', `${String(wanted)}Height`) ?? 'more';
    toast(`No room: the ceiling here ${room}, and ${String(wanted)} needs ${needed}.`);
  }
}
