import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { needProgram, pythonWith } from '../support/programs.ts';
import { startServer } from '../support/server.ts';

const run = promisify(execFile);
const TOKEN = 's3cret';

/** Runs a script in examples/python against a new server, and returns the lines that it printed and the worlds it left. */
async function runScript(python: string, script: string): Promise<{ lines: string[]; worlds: string[] }> {
  const { url, host } = await startServer({ token: TOKEN });
  const env = { ...process.env, WILDTICK_URL: url, WILDTICK_TOKEN: TOKEN, PYTHONDONTWRITEBYTECODE: '1' };
  const { stdout } = await run(python, ['-c', script], { cwd: 'examples/python', env });
  return { lines: stdout.trim().split('\n'), worlds: (await host.list()).map(({ id }) => id) };
}

/** The Python blocks of docs/lockstep.md, in their order. */
function documented(): string[] {
  return Array.from(
    readFileSync('docs/lockstep.md', 'utf8').matchAll(/^```python.*\n([^]*?)^```/gm),
    ([, code]) => code!,
  );
}

test('the client creates, commands, reads, saves and deletes, and raises coded errors', async (context) => {
  const script = `
from wildtick import Client, WildtickError
with Client() as api:
    world = api.create({"creatures": [{"species": "voltik", "count": 3}]})
    print(api.send(world, {"type": "world.update", "creature": 2, "x": 1.5}))
    api.request("PUT", "/worlds/copy/snapshot", api.request("GET", f"/worlds/{world}/snapshot"))
    print(api.creatures("copy", ids=[2, 9], fields=["x", "species"]))
    api.delete(world)
    for body in (bytes(20_000_000), None):
        try:
            api.request("POST", f"/worlds/{world}/step", body)
        except WildtickError as error:
            print(error.status, error.code)`;
  expect(await runScript(needProgram(context, 'python3', 'python'), script)).toEqual({
    lines: [
      "[{'ok': True}]",
      "[{'id': 2, 'species': 'voltik', 'x': 1.5}]",
      '413 body_too_large',
      '404 world_not_found',
    ],
    worlds: ['copy'],
  });
});

test('the documented loop steps 32 worlds', async (context) => {
  const { lines, worlds } = await runScript(needProgram(context, 'python3', 'python'), documented()[0]!);
  expect(lines).toEqual(['32 worlds at tick 100']);
  expect(worlds).toHaveLength(32);
});

test("the environment passes Gymnasium's check_env without a warning, and can be won and lost", async (context) => {
  const script = `
import warnings
warnings.simplefilter("error", UserWarning)
${documented()[1]}
from gymnasium.utils.env_checker import check_env

def play(env, seed, policy):
    observation, _ = env.reset(seed=seed)
    seen, is_over = [], False
    while not is_over:
        observation, reward, is_over, _, info = env.step(policy(observation))
        seen.append((observation.tolist(), reward))
    return seen, info

with gym.make("Wildtick/Goal-v0") as a, gym.make("Wildtick/Goal-v0", render_mode=None) as b:
    check_env(a.unwrapped)
    print(play(a, 1, goal_env.head_for_goal) == play(b, 1, goal_env.head_for_goal))
    print(play(a, 1, goal_env.head_for_goal) == play(b, 2, goal_env.head_for_goal))
    seen, info = play(a, 1, lambda observation: observation[:2] * 0)
    print(info["is_success"], seen[-1][1], 1350 <= info["tick"] <= 1365)`;
  // Standing still, 90 energy at 4 a second last 22.5 s, which is 1,350 ticks.
  expect(await runScript(pythonWith(context, 'gymnasium'), script)).toEqual({
    lines: ['True', 'True', 'False', 'False -10.0 True'],
    worlds: [],
  });
});
