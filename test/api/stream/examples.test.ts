import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openStream, type Table } from 'wildtick/client';
import { VECTORS } from '../../protocol/vectors.ts';
import { errorsOf, launchBrowser } from '../../support/browser.ts';
import { folderWith } from '../../support/cli.ts';
import { blocksOf } from '../../support/markdown.ts';
import { needProgram, pythonWith } from '../../support/programs.ts';
import { serveWorld, WORLD, type Message } from './test-socket.ts';

const SCENARIO = { extends: 'meadow', addPlugins: ['sparks'] };

describe('the Python reader', () => {
  test('decodes the test vectors', async (context) => {
    const script = `
import json, sys
from read_stream import Decoder
vectors = json.loads(sys.argv[1])
decoder = Decoder({"fields": vectors["fields"], "things": []})
frames = [decoder.decode(bytes.fromhex(frame["hex"]))["creatures"] for frame in vectors["frames"]]
print(json.dumps([[[json.dumps(row[field["name"]]) for row in rows] for field in vectors["fields"]] for rows in frames]))`;
    const args = ['-B', '-c', script, JSON.stringify(VECTORS)];
    const { stdout } = await promisify(execFile)(pythonWith(context, 'websockets'), args, { cwd: 'examples/python' });
    const frames = (JSON.parse(stdout) as string[][][]).map((columns) => columns.map((column) => column.map(Number)));
    expect(frames).toEqual(VECTORS.frames.map(({ columns }) => columns));
  });

  test('sees what the client sees, through spawns, removals and a reset', async (context) => {
    const python = pythonWith(context, 'websockets');
    const { url, host } = await serveWorld(SCENARIO);
    await host.step('w', { ticks: 300 });
    const address = `${url.replace('http', 'ws')}${WORLD}/stream?every=3`;
    const reader = spawn(python, ['examples/python/read_stream.py', address, '--frames', '12']);
    const exit = once(reader, 'exit');
    const stream = openStream({ url, world: 'w', every: 3 });
    onTestFinished(() => (stream.close(), void reader.kill()));

    const flat = (table: Table): Message[] =>
      table.rows().map((row: Message) => {
        const valueOf = (name: string): unknown => name.split('.').reduce((part, key) => part[key], row);
        return Object.fromEntries(table.fields.map(({ name }) => [name, valueOf(name)]));
      });
    let frames = 0;
    for await (const line of createInterface(reader.stdout)) {
      const { tick, creatures, things } = JSON.parse(line);
      const frame = await stream.until((latest) => latest.tick === tick);
      expect(creatures).toEqual(flat(frame.creatures));
      expect(things['sparks.ember']).toEqual(flat(frame.things['sparks.ember']!));
      const commands = [
        { type: 'world.remove', creature: ++frames },
        { type: 'world.spawn', species: 'voltik' },
      ];
      await (frames === 8 ? host.reset('w') : host.step('w', { ticks: 3, commands }));
    }
    expect([frames, (await exit)[0]]).toEqual([12, 0]);
  });
});

test("the manual's canvas viewer draws a world, and a click on it scares who is near", async (context) => {
  const browser = await launchBrowser(context);
  onTestFinished(() => browser.close());
  const { url } = await serveWorld({
    terrain: { halfSize: 100 },
    species: { voltik: { color: '#ff00ff' } },
    creatures: [50, -50].map((x) => ({ species: 'voltik', x, z: -20 })),
  });
  const [viewer, onClick] = blocksOf(readFileSync('docs/visualizer.md', 'utf8')).map(({ code }) => code);
  const html = viewer!
    .replace('ws://localhost:8080/v1/worlds/default', url.replace('http', 'ws') + WORLD)
    .replace('</script>', `${onClick}</script>`);
  const site = createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(html));
  onTestFinished(() => void site.close());
  await once(site.listen(0, '127.0.0.1'), 'listening');

  const page = await browser.newPage();
  const errors = errorsOf(page);
  await page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}`);
  // Three pixels to a unit, from the centre of the canvas.
  await page.waitForFunction(
    `document.querySelector('canvas').getContext('2d').getImageData(450, 240, 1, 1).data.join() === '255,0,255,255'`,
  );
  const stream = openStream({ url, world: 'w', fields: ['flee.scared'] });
  onTestFinished(() => stream.close());
  await page.click('canvas', { position: { x: 440, y: 240 } });
  const { creatures } = await stream.until((frame) => frame.creatures.columns['flee.scared']!.includes(1));
  expect([...creatures.columns['flee.scared']!]).toEqual([1, 0]);
  expect(errors).toEqual([]);
});

test('the three.js viewer draws a world from another origin, and follows it', async (context) => {
  const html = readFileSync('examples/three/index.html', 'utf8');
  const browser = await launchBrowser(context, ['--enable-unsafe-swiftshader']);
  onTestFinished(() => browser.close());
  const site = createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(html));
  onTestFinished(() => void site.close());
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const { url, host } = await serveWorld({ ...SCENARIO, species: { voltik: { color: '#ff00ff' } } });

  const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
  const errors = errorsOf(page);
  const { version } = JSON.parse(readFileSync('node_modules/three/package.json', 'utf8'));
  await page.route(/^https:/, (route) => {
    const [, file] = route.request().url().split(`/three@${version}/`);
    return file ? route.fulfill({ path: `node_modules/three/${file}` }) : route.abort();
  });
  await page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}/?server=${url}&world=w`);
  await page.getByText('w: tick 0, 60 creatures, paused').waitFor();
  await host.step('w', { ticks: 30, commands: [{ type: 'world.spawn', species: 'voltik', count: 40 }] });
  await page.getByText('w: tick 30, 100 creatures, paused').waitFor();

  // A WebGL canvas can be read only in the animation frame that drew it, which is when this is asked.
  await page.waitForFunction(`(() => {
    const copy = new OffscreenCanvas(640, 400).getContext('2d');
    copy.drawImage(document.querySelector('canvas'), 0, 0);
    const { data } = copy.getImageData(0, 0, 640, 400);
    const isMagenta = (red, at) => at % 4 === 0 && red > data[at + 1] + 80 && data[at + 2] > data[at + 1] + 80;
    return data.filter(isMagenta).length > 50;
  })()`);
  expect(errors).toEqual([]);
});

test('the Godot script follows a world whose frames are larger than its default buffer', async (context) => {
  const godot = needProgram(context, 'godot3-server');
  const { url, host } = await serveWorld({ creatures: [{ species: 'voltik', count: 2000 }] });
  const args = ['-s', 'watch.gd', `${url.replace('http', 'ws')}${WORLD}/stream`];
  // Godot writes its logs beside the script.
  const cwd = folderWith({ 'watch.gd': readFileSync('examples/godot/watch.gd') });
  const child = spawn(godot, args, { cwd, stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void child.kill());
  const lines: string[] = [];
  // More steps than the window has room for, so its acks must work too.
  for await (const line of createInterface(child.stdout)) {
    if (!line.startsWith('tick')) continue;
    if (lines.push(line) === 7) break;
    await host.step('w', { commands: [{ type: 'world.remove', creature: lines.length }] });
  }
  expect(lines.map((line) => line.split(',')[0])).toEqual(
    [0, 1, 2, 3, 4, 5, 6].map((n) => `tick ${n}: ${2000 - n} creatures`),
  );
});
