import type { Claim } from '../../core/runtime/command-dispatcher.ts';
import type { AnyCommand } from '../../core/runtime/command-registry.ts';
import type { Sender } from '../contract.ts';

/** Something that a socket holds in a world, such as a key, and the command that lets go of it. */
export interface Hold {
  readonly key: string;
  readonly sender: Sender;
  readonly undo: AnyCommand;
}

/** What the sockets hold in one world. */
export class HeldInputs {
  readonly #holds: Map<string, Hold>;

  constructor(holds: readonly Hold[] = []) {
    this.#holds = new Map(holds.map((hold) => [hold.key, hold]));
  }

  get isEmpty(): boolean {
    return this.#holds.size === 0;
  }

  get holds(): Hold[] {
    return [...this.#holds.values()];
  }

  /** A command that went through takes over. Without a sender there is no socket that could close. */
  note({ key, undo }: Claim, sender: Sender | undefined): void {
    if (undo && sender !== undefined) this.#holds.set(key, { key, sender, undo });
    else this.#holds.delete(key);
  }

  /** Forgets what closed sockets hold, and returns the commands that let go of it, by key. */
  release(isOpen: (sender: Sender) => boolean): Map<string, AnyCommand> {
    const orphans = this.holds.filter(({ sender }) => !isOpen(sender));
    for (const { key } of orphans) this.#holds.delete(key);
    return new Map(orphans.map(({ key, undo }) => [key, undo]));
  }
}
