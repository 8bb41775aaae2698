import { spawn, spawnSync } from 'node:child_process';
import { on } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';

test('npm start serves the running meadow and the page, on the port that it is given', async () => {
  // In a group of its own, because npm passes no signal on to the server.
  const isWindows = process.platform === 'win32';
  // On Windows, npm is a script that only a shell can start.
  const npm = spawn('npm start -- --port 0', {
    shell: true,
    detached: !isWindows,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => {
    if (isWindows) spawnSync('taskkill', ['/pid', `${npm.pid}`, '/t', '/f']);
    else process.kill(-npm.pid, 'SIGKILL');
  });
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
