import type { Failure, Json, Result } from '../protocol/messages.ts';
import { ClientError } from './errors.ts';

interface Pending {
  readonly resolve: (result: Json) => void;
  readonly reject: (error: ClientError) => void;
}

/** Pairs messages with their answers. */
export class Requests {
  readonly #pending = new Map<unknown, Pending>();
  #lastId = 0;

  /** Has `send` send a message under a new id. `settled` hears of a result before any later message is read. */
  ask(send: (id: number) => void, settled?: () => void): Promise<Json> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      send(id);
      this.#pending.set(id, {
        resolve: (result) => {
          settled?.();
          resolve(result);
        },
        reject,
      });
    });
  }

  /** False if nobody waits for this answer. */
  answer({ type, id, ...rest }: Result | Failure): boolean {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    if (type === 'result') pending?.resolve(rest);
    else pending?.reject(new ClientError(rest.code as string, rest.message as string));
    return pending !== undefined;
  }

  rejectAll(error: ClientError): void {
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
  }
}
