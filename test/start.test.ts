import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';

test('npm start serves the running meadow and the page, on the port that it is given', async () => {
  // In a group of its own, because npm passes no signal on to the server.
  const npm = spawn('npm', ['start', '--', '--port', '0'], { detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void process.kill(-npm.pid, 'SIGKILL'));
  let url;
  for await (const [chunk] of on(npm.stdout, 'data', { close: ['end'] })) {
    if ((url = /http:\/\/[\d.]+:\d+/.exec(String(chunk))?.[0])) break;
  }
  expect(await (await fetch(`${url}/v1/worlds/default`)).json()).toMatchObject({
    status: 'running',
    creatureCount: 60,
  });
  expect(await (await fetch(url)).text()).toContain('<canvas');
});
