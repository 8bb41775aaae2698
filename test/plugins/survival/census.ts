import { createWorld } from 'wildtick';

type Tally = Record<string, number>;

/** What happened in a run of `wilds`. */
export interface Census {
  /** How often each activity began, and the longest that anybody spent in it at a stretch, in seconds. */
  readonly activities: Tally;
  readonly longest: Tally;
  readonly events: Tally;
  readonly sleepersAttacked: number;
  /** By reason. */
  readonly deaths: Tally;
  /** By species. */
  readonly wins: Tally;
  /** Taken each second: the fewest creatures alive, and the largest share that one species had of them. */
  readonly fewest: number;
  readonly largestShare: number;
}

function add(tally: Tally, key: string): void {
  tally[key] = (tally[key] ?? 0) + 1;
}

export function takeCensus(seed: number, seconds: number, addPlugins: string[] = []): Census {
  const world = createWorld({ extends: 'wilds', seed, addPlugins });
  const [activities, longest, events, deaths, wins]: [Tally, Tally, Tally, Tally, Tally] = [{}, {}, {}, {}, {}];
  const speciesOf = new Map(world.creatures().map(({ id, species }) => [id, species]));
  const busy = new Map<number, { activity: string; since: number }>();
  let [sleepersAttacked, fewest, largestShare] = [0, Infinity, 0];
  const close = (id: number, tick: number): void => {
    const spell = busy.get(id);
    if (spell) longest[spell.activity] = Math.max(longest[spell.activity] ?? 0, (tick - spell.since) / world.tickRate);
    busy.delete(id);
  };

  world.on('*', (event) => {
    add(events, event.type);
    if (event.type === 'movement.activityChanged') {
      close(event.creature, event.tick);
      if (event.to === 'none') return;
      add(activities, event.to);
      busy.set(event.creature, { activity: event.to, since: event.tick });
    } else if (event.type === 'world.spawned') {
      speciesOf.set(event.creature, world.creature(event.creature).species);
    } else if (event.type === 'world.removed') {
      close(event.creature, event.tick);
      add(deaths, event.reason!);
      speciesOf.delete(event.creature);
    } else if (event.type === 'combat.started') {
      sleepersAttacked += Number(event.asleep);
    } else if (event.type === 'combat.ended' && ['fled', 'killed'].includes(event.outcome)) {
      add(wins, speciesOf.get(event.creature)!);
    }
  });
  for (let second = 0; second < seconds; second++) {
    world.step(world.tickRate);
    const alive: Tally = {};
    for (const species of speciesOf.values()) add(alive, species);
    fewest = Math.min(fewest, world.creatureCount);
    largestShare = Math.max(largestShare, Math.max(...Object.values(alive)) / world.creatureCount);
  }
  for (const id of [...busy.keys()]) close(id, world.tick);
  return { activities, longest, events, sleepersAttacked, deaths, wins, fewest, largestShare };
}
