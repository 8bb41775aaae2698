/** The part of a WebSocket that browsers and the `ws` package share. */
export interface Socket {
  readonly readyState: number;
  binaryType: string;
  onmessage: ((event: { data: unknown }) => void) | null;
  onclose: ((event: { code: number; reason: string }) => void) | null;
  onerror: (() => void) | null;
  send(text: string): void;
  close(code?: number): void;
}

type SocketClass = new (url: string) => Socket;

/** The platform's WebSocket, or that of `ws` where there is none, as in Node 20. */
export async function socketClass(): Promise<SocketClass> {
  const builtIn = (globalThis as { WebSocket?: unknown }).WebSocket;
  return (builtIn ?? (await import('ws')).default) as SocketClass;
}
