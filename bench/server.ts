// The server that the suites measure, in a process of its own.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
/** A longer reply is read and dropped. */
const KEPT_BYTES = 1024 * 1024;

/** A `wildtick serve` without worlds. It ends with this process at the latest. */
export class Server {
  readonly url: string;
  readonly #child: ChildProcess;
  readonly #ended: Promise<unknown>;
  readonly #agent = new Agent({ keepAlive: true });

  private constructor(child: ChildProcess, url: string) {
    this.#child = child;
    this.#ended = once(child, 'exit');
    this.url = url;
  }

  /** `wrapper` is a command to run it under, such as `taskset`. */
  static async start(flags: readonly string[] = [], wrapper: readonly string[] = []): Promise<Server> {
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('WILDTICK_')));
    const serve = ['serve', '--empty', '--exit-with-stdin', '--port=0', '--log-level=warn', ...flags];
    const [program, ...args] = [...wrapper, process.execPath, MAIN, ...serve];
    const child = spawn(program!, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
    for await (const line of createInterface(child.stdout)) {
      const url = /http:\/\/[\d.]+:\d+/.exec(line)?.[0];
      if (url) return new Server(child, url);
    }
    throw new Error('The server ended before it listened. Run `npm start` to see why.');
  }

  /** Sends bytes as they are, and anything else as JSON. Resolves to the reply's text. */
  call(method: string, path: string, body?: object): Promise<string> {
    const isBytes = body instanceof Uint8Array;
    const headers = body ? { 'content-type': isBytes ? 'application/octet-stream' : 'application/json' } : {};
    return new Promise((resolve, reject) => {
      request(this.url + path, { method, headers, agent: this.#agent }, (reply) => {
        let text = '';
        reply.on('data', (chunk: Buffer) => void (text.length < KEPT_BYTES && (text += chunk.toString())));
        reply.on('end', () =>
          reply.statusCode! < 300 ? resolve(text) : reject(new Error(`${method} ${path}: ${text}`)),
        );
      })
        .on('error', (error) => reject(new Error(`${method} ${path}: ${error.message}`)))
        .end(isBytes ? body : JSON.stringify(body));
    });
  }

  async json<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    return JSON.parse(await this.call(method, path, body)) as Reply;
  }

  async stop(): Promise<void> {
    this.#agent.destroy();
    this.#child.kill();
    await this.#ended;
  }
}
