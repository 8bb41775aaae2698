// Clients that write to a server until it is killed, and know what its next life must still have.
import { renameSync, writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { createWorld } from 'wildtick';
import type { Call, Reply } from '../../support/server.ts';
import { GLADE, scare } from '../support.ts';

export interface Writer {
  setUp(call: Call): Promise<unknown>;
  /** One write. It rejects if the server is gone. */
  write(call: Call): Promise<Reply>;
  /** The one write that was under way must be there whole, or not at all. */
  check(call: Call): Promise<void>;
}

/** Each write takes three ticks, so the tick says how many the world has had. */
export function stepper(id: string, scenario: object, commandsOf: (write: number) => object[]): Writer {
  const path = `/v1/worlds/${id}`;
  const twin = createWorld(scenario);
  let acknowledged = 0;
  return {
    setUp: (call) => call('PUT', path, scenario),
    async write(call) {
      const reply = await call('POST', `${path}/step`, { ticks: 3, commands: commandsOf(acknowledged) });
      acknowledged++;
      return reply;
    },
    async check(call) {
      const { body } = await call('GET', `${path}/hash`);
      expect([acknowledged, acknowledged + 1]).toContain(body.tick / 3);
      for (; twin.tick < body.tick; twin.step(3)) twin.sendAll(commandsOf(twin.tick / 3) as never);
      expect(body.hash).toBe(twin.hash());
      acknowledged = body.tick / 3;
    },
  };
}

export const scares = (write: number): object[] => [{ ...scare(1 + (write % 6)), x: write % 30 }];

/** A barrier is added, opened, closed and removed, while creatures are sent from one side of it to the other. */
export function barriers(write: number): object[] {
  const [thing, x] = [1 + Math.floor(write / 4), (write % 7) - 10];
  const changes = [
    { type: 'world.addThings', things: [{ type: 'collision.barrier', x, z: -20, toX: x, toZ: 20 }] },
    { type: 'world.updateThing', thing, open: true },
    { type: 'world.updateThing', thing, open: false },
    { type: 'world.removeThing', thing },
  ];
  return [
    changes[write % 4]!,
    { type: 'movement.goTo', creature: 1 + (write % 6), x: write % 12 < 6 ? -25 : 25, z: 0 },
  ];
}

/** A running world gets a new creature with each write, and the reply says at which tick. */
export function spawner(): Writer {
  const path = '/v1/worlds/running';
  const spawn = { type: 'world.spawn', species: 'voltik' } as const;
  const twin = createWorld(GLADE);
  const ticks: number[] = [];
  return {
    async setUp(call) {
      await call('PUT', path, GLADE);
      await call('PATCH', path, { status: 'running', speed: 5 });
    },
    async write(call) {
      const reply = await call('POST', `${path}/commands`, { commands: [spawn] });
      ticks.push(reply.body.tick);
      return reply;
    },
    async check(call) {
      const { body: recovered } = await call('GET', path);
      expect(recovered.status).toBe('running');
      await call('PATCH', path, { status: 'paused' });
      const unacknowledged = recovered.creatureCount - twin.creatureCount - ticks.length;
      expect([0, 1]).toContain(unacknowledged);
      const { body } = await call('GET', `${path}/hash`);
      for (const tick of ticks.splice(0)) {
        twin.step(tick - twin.tick);
        twin.send(spawn);
      }
      // No reply told the tick of a write that was cut off, so each that it could have had is tried.
      const endOf = (world: typeof twin) => (world.step(body.tick - world.tick), world.hash());
      for (; unacknowledged === 1 && twin.tick <= body.tick; twin.step()) {
        const guess = twin.fork();
        guess.send(spawn);
        if (endOf(guess) !== body.hash) continue;
        twin.send(spawn);
        break;
      }
      expect(endOf(twin)).toBe(body.hash);
      await call('PATCH', path, { status: 'running' });
    },
  };
}

/** A player is added, sends a command, gets other rights, and takes the place of the one before it. */
export function lobby(): Writer {
  const path = '/v1/worlds/lobby';
  const rights = { creatures: [1], commands: ['world.update'], radius: 1 };
  const tokens = new Map<string, string>();
  const as = (id: string) => ({ authorization: `Bearer ${tokens.get(id)}` });
  /** The players, oldest first, and where they have put the creature. */
  let state = { players: [] as { id: string; radius: number }[], x: 0 };
  /** The same after the write that is under way. */
  let next = state;
  let writes = 0;

  async function send(call: Call): Promise<Reply> {
    const { players, x } = state;
    const newest = players.at(-1);
    if (players.length > 2) {
      next = { x, players: players.slice(1) };
      return call('DELETE', `${path}/players/${players[0]!.id}`);
    }
    // One whose reply was cut off has no token.
    if (++writes % 3 === 0 || !newest || !tokens.has(newest.id)) {
      next = { x, players: [...players, { id: expect.any(String), radius: rights.radius }] };
      const reply = await call('POST', `${path}/players`, rights);
      tokens.set((next.players.at(-1)!.id = reply.body.id), reply.body.token);
      return reply;
    }
    if (writes % 3 === 2) {
      next = { x, players: players.with(-1, { ...newest, radius: writes }) };
      return call('PATCH', `${path}/players/${newest.id}`, { radius: writes });
    }
    next = { players, x: writes % 40 };
    return call(
      'POST',
      `${path}/commands`,
      { commands: [{ type: 'world.update', creature: 1, x: next.x }] },
      as(newest.id),
    );
  }

  return {
    setUp: (call) => call('PUT', path, { creatures: [{ species: 'voltik', x: 0, z: 0 }] }),
    write: (call) => send(call).then((reply) => ((state = next), reply)),
    async check(call) {
      const players = (await call('GET', `${path}/players`)).body.players.map(({ id, radius }) => ({ id, radius }));
      const found = { players, x: (await call('GET', `${path}/creatures/1`)).body.x };
      expect(found).toBeOneOf([state, next]);
      state = next = found;
      for (const id of [...tokens.keys()].slice(-5)) {
        const { status } = await call('POST', `${path}/query`, { queries: [] }, as(id));
        expect(status).toBe(players.some((player) => player.id === id) ? 200 : 401);
      }
    },
  };
}

/** Steps a world whose plugin adds the number of its edition to a sum in each tick. */
export function author(file: string): Writer & { edit(): void; isEditLive(): boolean } {
  const path = '/v1/worlds/edited';
  /** For each tick, as it was acknowledged. */
  let sums = [0];
  let edition = 0;
  const isEditLive = (): boolean => sums.at(-1)! - sums.at(-2)! === edition;
  const edit = (): void => {
    const hooks = `{ step: ({ fields }) => void (fields.sum[0] += ${++edition}) }`;
    const plugin = `definePlugin({ name: 'tally', fields: { sum: field.integer() } }, ${hooks})`;
    writeFileSync(`${file}.new`, `import { definePlugin, field } from 'wildtick';\nexport default ${plugin};`);
    renameSync(`${file}.new`, file);
  };
  edit();
  return {
    edit,
    isEditLive,
    setUp: (call) => call('PUT', path, { plugins: ['tally'], creatures: [{ species: 'voltik' }] }),
    async write(call) {
      const reply = await call('POST', `${path}/step`, { observe: {} });
      sums.push(reply.body.creatures[0].tally.sum);
      return reply;
    },
    async check(call) {
      const { status, tick, upgrade } = (await call('GET', path)).body;
      const { sum } = (await call('GET', `${path}/creatures/1`)).body.tally;
      // What the old code wrote since its last checkpoint cannot be replayed, and the world must say so.
      const lost = !isEditLive() && upgrade?.tick === tick && tick < sums.length - 1 ? upgrade.lostTicks : 0;
      expect(status).toBe('paused');
      expect([sums.length - 1, sums.length]).toContain(tick + lost);
      if (tick < sums.length) expect(sum).toBe(sums[tick]);
      else expect([edition - 1, edition]).toContain(sum - sums.at(-1)!);
      sums = [...sums.slice(0, tick), sum];
    },
  };
}
