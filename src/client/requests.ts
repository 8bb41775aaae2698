import type { Failure, Json, Result } from '../protocol/messages.ts';
import { ClientError } from './errors.ts';

interface Pending {
  readonly message: Json;
  readonly resolve: (result: Json) => void;
  readonly reject: (error: ClientError) => void;
}

/** The messages that wait for their answers. */
export class Requests {
  readonly #pending = new Map<unknown, Pending>();
  #lastId = 0;

  get unanswered(): Json[] {
    return Array.from(this.#pending.values(), ({ message }) => message);
  }

  /** Returns the message with an id of its own. A callback runs before any later message is read. */
  add(contents: Json, resolve: Pending['resolve'], reject: Pending['reject']): Json {
    const message = { ...contents, id: ++this.#lastId };
    this.#pending.set(message.id, { message, resolve, reject });
    return message;
  }

  answer({ type, id, ...rest }: Result | Failure): void {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    if (type === 'result') pending?.resolve(rest);
    else pending?.reject(new ClientError(rest.code as string, rest.message as string));
  }

  /** Rejects all but the messages of the type that is `kept`. */
  rejectAll(error: ClientError, kept?: string): void {
    for (const [id, { message, reject }] of this.#pending) {
      if (message.type === kept) continue;
      this.#pending.delete(id);
      reject(error);
    }
  }
}
