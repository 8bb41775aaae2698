import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
/** A longer reply is read and dropped. */
const KEPT_BYTES = 1024 * 1024;

/** A `wildtick serve` without worlds. */
export class Server {
  readonly url: string;
  readonly #child: ChildProcess;
  readonly #agent = new Agent({ keepAlive: true });

  private constructor(child: ChildProcess, url: string) {
    this.#child = child;
    this.url = url;
  }

  static async start(threads: number, ...flags: string[]): Promise<Server> {
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('WILDTICK_')));
    const args = [
      MAIN,
      'serve',
      '--empty',
      '--exit-with-stdin',
      '--port=0',
      '--log-level=warn',
      `--threads=${threads}`,
      ...flags,
    ];
    const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
    for await (const line of createInterface(child.stdout)) {
      const url = /http:\/\/[\d.]+:\d+/.exec(line)?.[0];
      if (url) return new Server(child, url);
    }
    throw new Error('The server ended before it listened. Run `npm start` to see why.');
  }

  /** Resolves to the reply's text. */
  call(method: string, path: string, body?: object): Promise<string> {
    return new Promise((resolve, reject) => {
      request(this.url + path, { method, agent: this.#agent }, (reply) => {
        let text = '';
        reply.on('data', (chunk: Buffer) => void (text.length < KEPT_BYTES && (text += chunk.toString())));
        reply.on('end', () =>
          reply.statusCode! < 300 ? resolve(text) : reject(new Error(`${method} ${path}: ${text}`)),
        );
      })
        .on('error', (error) => reject(new Error(`${method} ${path}: ${error.message}`)))
        .end(body && JSON.stringify(body));
    });
  }

  async stop(): Promise<void> {
    this.#agent.destroy();
    this.#child.kill();
    await once(this.#child, 'exit');
  }
}
