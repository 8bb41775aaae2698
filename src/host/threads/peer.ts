// Calls to an object that may be on another thread. Only plain data goes in and comes out.
import { MessagePort, type Transferable } from 'node:worker_threads';
import { isObject } from '../../core/schema/json.ts';
import { errorFrom, plainError, type PlainError } from './plain-error.ts';

/**
 * Bytes above this are moved, and smaller ones copied. Moving detaches a buffer, after which V8 checks every typed
 * array of that thread for it, so it is kept for sizes at which a copy would hold up requests.
 */
const MOVED_BYTES = 8 * 1024 * 1024;

type Method = (...args: never[]) => unknown;
export type MethodName<Service> = { [K in keyof Service]: Service[K] extends Method ? K : never }[keyof Service];
export type ArgumentsOf<M> = M extends (...args: infer Arguments) => unknown ? Arguments : never;
export type ResultOf<M> = M extends (...args: never[]) => infer Result ? Awaited<Result> : never;

/** The methods of a service, wherever it is. They start in the order of the calls. */
export interface Peer<Service> {
  call<K extends MethodName<Service>>(name: K, ...args: ArgumentsOf<Service[K]>): Promise<ResultOf<Service[K]>>;
  /** A call that gets no answer. The method must not fail. */
  tell<K extends MethodName<Service>>(name: K, ...args: ArgumentsOf<Service[K]>): void;
}

/** A worker, or one end of a message channel. */
export interface Port {
  postMessage(value: unknown, transfer?: readonly Transferable[]): void;
  on(event: 'message', listener: (messages: Message[]) => void): unknown;
}

type Message =
  | { readonly id: number | undefined; readonly name: PropertyKey; readonly args: unknown[] }
  | { readonly id: number; readonly result: unknown }
  | { readonly id: number; readonly error: PlainError };

/** Calls a method by name, and turns what it throws into a rejection. */
export function invoke<Result>(service: object, name: PropertyKey, args: readonly unknown[]): Promise<Result> {
  const methods = service as Record<PropertyKey, (...args: unknown[]) => Result>;
  return new Promise((resolve) => resolve(methods[name]!(...args)));
}

/** A service on this thread. Its methods start before the call returns. */
export function localPeer<Service extends object>(service: Service): Peer<Service> {
  return {
    call: (name, ...args) => invoke(service, name, args),
    tell: (name, ...args) => void invoke(service, name, args),
  };
}

/**
 * A service at the other end of a port, which can call `local` in turn. All that is sent in one turn of the event loop
 * is one message. Large bytes that are an argument, a result or a member of one no longer belong to the sender.
 */
export class PortPeer<Service> implements Peer<Service> {
  readonly #port: Port;
  readonly #pending = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  #outbox: Message[] = [];
  #lastId = 0;
  #end: Error | undefined;

  constructor(port: Port, local: object = {}) {
    this.#port = port;
    port.on('message', (messages) => messages.forEach((message) => this.#receive(message, local)));
  }

  call<K extends MethodName<Service>>(name: K, ...args: ArgumentsOf<Service[K]>): Promise<ResultOf<Service[K]>> {
    if (this.#end) return Promise.reject(this.#end);
    const id = ++this.#lastId;
    this.#send({ id, name, args });
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  tell<K extends MethodName<Service>>(name: K, ...args: ArgumentsOf<Service[K]>): void {
    this.#send({ id: undefined, name, args });
  }

  /** The other end is gone. All calls, waiting or new, get this error. */
  end(error: Error): void {
    this.#end ??= error;
    for (const call of this.#pending.values()) call.reject(error);
    this.#pending.clear();
  }

  #receive(message: Message, local: object): void {
    if (this.#end) return;
    const { id } = message;
    if ('name' in message) {
      const outcome = invoke(local, message.name, message.args);
      if (id === undefined) return;
      outcome.then(
        (result) => this.#send({ id, result }),
        (error: unknown) => this.#send({ id, error: plainError(error) }),
      );
      return;
    }
    const call = this.#pending.get(message.id)!;
    this.#pending.delete(message.id);
    if ('error' in message) call.reject(errorFrom(message.error));
    else call.resolve(message.result as never);
  }

  #send(message: Message): void {
    if (!this.#end && this.#outbox.push(message) === 1) process.nextTick(() => this.#post(this.#outbox.splice(0)));
  }

  #post(messages: Message[]): void {
    try {
      this.#port.postMessage(messages, messages.flatMap(movedBy));
    } catch (thrown) {
      // Something cannot be cloned, and only its own call is to fail.
      if (messages.length > 1) return messages.forEach((message) => this.#post([message]));
      const [message] = messages as [Message];
      if (message.id === undefined) throw thrown;
      const failure = { id: message.id, error: plainError(thrown) };
      if ('name' in message) this.#receive(failure, {});
      else this.#post([failure]);
    }
  }
}

function movedBy(message: Message): Transferable[] {
  const value = 'args' in message ? message.args : 'result' in message ? message.result : undefined;
  const isBytes = value instanceof Uint8Array;
  const members = !isBytes && (Array.isArray(value) || isObject(value)) ? Object.values(value) : [value];
  return members.flatMap((member: unknown): Transferable[] => {
    if (member instanceof MessagePort) return [member];
    const isLarge = member instanceof Uint8Array && member.length > MOVED_BYTES;
    return isLarge && member.length === member.buffer.byteLength ? [member.buffer as ArrayBuffer] : [];
  });
}
