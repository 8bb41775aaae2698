// A user at the page: a real Chromium on a real server.
import type { Browser, BrowserContextOptions, CDPSession, Page } from 'playwright-core';
import { afterAll, expect, vi, type TestContext } from 'vitest';
import { errorsOf, launchBrowser } from '../support/browser.ts';

/** Long enough for a loaded machine. Nothing waits this long unless it fails. */
const PATIENCE = { timeout: 30_000, interval: 25 };

export const MODIFIERS = { alt: 1, ctrl: 2, meta: 4, shift: 8 };

interface KeyOptions {
  /** The character that the layout gives the key. By default that of QWERTY. */
  readonly key?: string;
  readonly modifiers?: number;
  readonly autoRepeat?: boolean;
}

/** Retries until the assertions in `check` hold. */
export function eventually(check: () => unknown): Promise<unknown> {
  return vi.waitFor(check, PATIENCE);
}

export class Visit {
  readonly page: Page;
  readonly errors: string[];
  /** All that the page has sent over its sockets. */
  readonly sent: { type: string; command?: Record<string, unknown>; area?: number[]; fields?: string[] }[] = [];
  readonly devTools: CDPSession;
  #unanswered = 0;
  /** Key events carry times from this clock, in milliseconds, so that no load can turn a tap into a hold. */
  #clock = Date.now();

  constructor(page: Page, devTools: CDPSession) {
    this.page = page;
    this.devTools = devTools;
    this.errors = errorsOf(page);
    page.on('websocket', (socket) => {
      const open = new Set<unknown>();
      socket.on('framesent', ({ payload }) => {
        const message = JSON.parse(String(payload));
        this.sent.push(message);
        if (message.type === 'command' && open.add(message.id)) this.#unanswered++;
      });
      socket.on('framereceived', ({ payload }) => {
        if (typeof payload === 'string' && open.delete(JSON.parse(payload).id)) this.#unanswered--;
      });
      socket.on('close', () => (this.#unanswered -= open.size));
    });
  }

  /** The id in the page's address. */
  get world(): string {
    return new URL(this.page.url()).searchParams.get('world')!;
  }

  /** Waits until the server has answered every command that the page has sent. */
  async settled(): Promise<void> {
    await this.page.evaluate('0');
    await eventually(() => expect(this.#unanswered).toBe(0));
  }

  shows(selector: string, text: string | RegExp): Promise<unknown> {
    return eventually(async () => {
      const found = this.page.locator(selector);
      expect(await found.innerText()).toMatch(text);
      expect(await found.isVisible()).toBe(true);
    });
  }

  press(name: string): Promise<void> {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  /** Presses a button of the dialog that asks. */
  answer(name: string): Promise<void> {
    return this.page.getByRole('alertdialog').getByRole('button', { name, exact: true }).click();
  }

  async menu(item: string): Promise<void> {
    await this.press('File');
    await this.page.locator('#menu').getByRole('button', { name: item }).click();
  }

  /** Shows the whole world, and returns the function that says where on the screen a point of it is. */
  async locate(halfSize: number): Promise<(x: number, z: number) => [number, number]> {
    await this.page.evaluate(`document.getElementById('show-all').click()`);
    const { x: left, y: top, width, height } = (await this.page.locator('#map').boundingBox())!;
    const scale = Math.min(width, height) / (2.4 * halfSize);
    return (x, z) => [left + width / 2 + x * scale, top + height / 2 + z * scale];
  }

  async drag(from: [number, number], ...through: [number, number][]): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    for (const point of through) await mouse.move(...point);
    await mouse.up();
  }

  /** How many pixels of a canvas are near a colour, within 16 pixels of a point of the screen or else anywhere. */
  pixels(canvas: string, color: string, near?: [number, number]): Promise<number> {
    return this.page.evaluate(`(() => {
    const canvas = document.querySelector('${canvas}');
    const { left, top } = canvas.getBoundingClientRect();
    const box = ${near ? `[${near[0] - 16} - left, ${near[1] - 16} - top, 32, 32]` : '[0, 0, canvas.width, canvas.height]'};
    const { data } = canvas.getContext('2d').getImageData(...box);
    const wanted = [1, 3, 5].map((at) => parseInt('${color}'.slice(at, at + 2), 16));
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] > 30 && wanted.every((value, n) => Math.abs(data[at + n] - value) < 12)) count++;
    }
    return count;
  })()`);
  }

  down(code: string, options?: KeyOptions): Promise<void> {
    return this.#key('keyDown', code, 10, options);
  }

  /** `after` is the milliseconds since the last key event. */
  up(code: string, after: number, options?: KeyOptions): Promise<void> {
    return this.#key('keyUp', code, after, options);
  }

  async tap(code: string, options?: KeyOptions): Promise<void> {
    await this.down(code, options);
    await this.up(code, 60, options);
  }

  async #key(type: 'keyDown' | 'keyUp', code: string, after: number, options?: KeyOptions): Promise<void> {
    const key = code === 'Space' ? ' ' : code.replace(/^Key(.)/, (_, letter: string) => letter.toLowerCase());
    const timestamp = (this.#clock += after) / 1000;
    await this.devTools.send('Input.dispatchKeyEvent', { type, code, key, timestamp, ...options });
    await this.settled();
  }
}

/** Returns a function that opens an address in a fresh profile. The tests of a file share one Chromium. */
export function visitor(): (context: TestContext, url: string, options?: BrowserContextOptions) => Promise<Visit> {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());
  return async (context, url, options) => {
    const page = await (
      await (browser ??= launchBrowser(context))
    ).newPage({
      viewport: { width: 900, height: 600 },
      ...options,
    });
    const visit = new Visit(page, await page.context().newCDPSession(page));
    await page.goto(url);
    return visit;
  };
}

/** Like `visitor`, but each page closes with its test, which fails if the page logged an error that is not `expected`. */
export function carefulVisitor(): (
  context: TestContext,
  url: string,
  options?: BrowserContextOptions & { expected?: RegExp },
) => Promise<Visit> {
  const open = visitor();
  return async (context, url, { expected, ...options } = {}) => {
    const visit = await open(context, url, options);
    context.onTestFinished(async () => {
      await visit.page.close();
      expect(visit.errors.filter((error) => !expected?.test(error))).toEqual([]);
    });
    return visit;
  };
}
