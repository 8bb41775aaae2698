import { request, type IncomingHttpHeaders } from 'node:http';
import { buffer } from 'node:stream/consumers';
import type { FastifyInstance } from 'fastify';
import { onTestFinished } from 'vitest';
import type { ServerOptions } from 'wildtick/server';
import { buildServer } from '../../src/api/server.ts';
import { catalogWith } from '../../src/built-ins.ts';
import type { Host } from '../../src/host/host.ts';
import { testThreads } from './threads.ts';

export interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** Parsed if it is JSON, a Buffer if it is bytes, and otherwise text. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach into replies of every shape
  readonly body: any;
}

/** Text and bytes are sent as they are, and any other body as JSON. */
export type Call = (method: string, path: string, body?: unknown, headers?: Record<string, string>) => Promise<Reply>;

export interface TestServer {
  readonly app: FastifyInstance;
  readonly host: Host;
  /** `http://127.0.0.1:PORT` */
  readonly url: string;
  readonly call: Call;
  close(): Promise<void>;
}

/** Calls a server through node:http, which unlike fetch lets a test set `Host`. */
export function callerOf(url: string): Call {
  return (method, path, body, headers) =>
    new Promise((resolve, reject) => {
      const isRaw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
      const type = isRaw ? {} : { 'content-type': 'application/json' };
      const outgoing = request(url, { method, path, headers: { ...type, ...headers } }, (incoming) => {
        buffer(incoming).then((bytes) => {
          const type = incoming.headers['content-type'] ?? '';
          const text = type.includes('octet-stream') ? bytes : bytes.toString();
          const body = type.includes('json') && bytes.length > 0 ? JSON.parse(bytes.toString()) : text;
          resolve({ status: incoming.statusCode!, headers: incoming.headers, body });
        }, reject);
      });
      outgoing.on('error', reject).end(isRaw ? body : JSON.stringify(body));
    });
}

/** A server on a free loopback port. Started inside a test, it closes when that ends; elsewhere, call `close`. */
export async function startServer(options: ServerOptions = {}): Promise<TestServer> {
  const catalog = catalogWith(options.catalog);
  const { app, host } = await buildServer({ ...options, catalog, threads: testThreads(catalog) });
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= app.close());
  try {
    onTestFinished(close);
  } catch {
    // No test is running: this is a beforeAll.
  }
  const url = await app.listen({ port: 0, host: '127.0.0.1' });
  return { app, host, url, call: callerOf(url), close };
}
