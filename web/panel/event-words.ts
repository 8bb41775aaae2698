// Events as sentences about one creature.
import type { StreamEvent } from 'wildtick/client';
import { rounded, spaced } from '../format.ts';

/** Such as `embrix 3`. */
export type Namer = (id: unknown) => string;

interface SentenceParts {
  readonly event: StreamEvent;
  /** The other creature, by name. */
  readonly other: string;
  /** Whether the sentence is about the event's `opponent` or `other`, rather than its `creature`. */
  readonly isSecond: boolean;
  /** The creature that it ran from or was killed by in the same tick, by name. */
  readonly threat: string | undefined;
}

const STANCES: Readonly<Record<string, string>> = { standing: 'stood up', crouching: 'crouched', prone: 'lay flat' };
const text = (value: unknown): string => spaced(String(value));

function endOfFight({ event: { outcome }, other, isSecond }: SentenceParts): string {
  if (outcome === 'killed') return isSecond ? `lost a fight to ${other}` : `killed ${other}`;
  if (outcome === 'fled') return isSecond ? `lost a fight to ${other}` : `drove off ${other}`;
  return outcome === 'draw' ? `fought ${other} to a draw` : `broke off a fight with ${other}`;
}

function removal({ event: { reason }, threat }: SentenceParts): string {
  if (reason === 'killed') return threat ? `was killed by ${threat}` : 'was killed';
  if (reason === 'starved') return 'starved to death';
  return typeof reason === 'string' ? `was removed: ${reason}` : 'was removed';
}

const SENTENCES = new Map<string, string | ((parts: SentenceParts) => string)>([
  ['world.spawned', 'appeared'],
  ['world.removed', removal],
  ['world.pluginsChanged', 'The plugins changed'],
  ['world.stopped', ({ event }) => `The world stopped itself: ${String(event.reason)}`],
  ['world.thingAdded', 'A thing was added'],
  ['world.thingUpdated', 'A thing was changed'],
  ['world.thingRemoved', 'A thing was removed'],
  ['movement.arrived', 'arrived'],
  ['movement.stuck', 'got stuck'],
  ['movement.gaveUp', ({ event }) => (event.reason === 'unreachable' ? 'found no way there' : 'gave up on its way')],
  [
    'movement.activityChanged',
    ({ event: { from, to } }) => (to === 'none' ? `stopped ${text(from)}` : `began ${text(to)}`),
  ],
  ['flee.scared', ({ threat }) => (threat ? `fled from ${threat}` : 'was scared by an alarm or a command')],
  ['flee.calmed', 'calmed down'],
  ['sleep.started', 'fell asleep'],
  ['sleep.ended', 'woke up'],
  ['sleep.interrupted', 'was woken'],
  ['stance.changed', ({ event }) => STANCES[String(event.to)] ?? `is ${text(event.to)}`],
  ['stance.blocked', 'had no room to rise'],
  ['hunger.ate', 'ate'],
  ['hunger.gaveUp', 'gave up on a meal'],
  ['hunger.starving', 'is starving'],
  ['gathering.gathered', ({ event }) => `gathered ${text(event.material)}`],
  ['gathering.gaveUp', ({ event }) => `gave up on ${text(event.material)}`],
  ['crafting.started', ({ event }) => `began a ${text(event.item)}`],
  ['crafting.finished', ({ event }) => `made a ${text(event.item)}`],
  ['crafting.cancelled', ({ event }) => `left a ${text(event.item)} unmade`],
  ['crafting.drank', 'drank a potion'],
  ['combat.avoided', ({ other, isSecond }) => (isSecond ? `scared off ${other}` : `shied away from ${other}`)],
  ['combat.gaveUp', ({ other, isSecond }) => (isSecond ? `got away from ${other}` : `gave up chasing ${other}`)],
  ['combat.started', ({ other, isSecond }) => (isSecond ? `was attacked by ${other}` : `attacked ${other}`)],
  [
    'combat.hit',
    ({ event, other, isSecond }) =>
      `${isSecond ? 'was hit by' : 'hit'} ${other} for ${rounded(Number(event.damage), 1)}`,
  ],
  ['combat.broke', ({ event }) => `broke its ${text(event.item)}`],
  ['combat.ended', endOfFight],
  ['perception.spotted', ({ other, isSecond }) => (isSecond ? `was spotted by ${other}` : `spotted ${other}`)],
  ['perception.lost', ({ other, isSecond }) => (isSecond ? `left the sight of ${other}` : `lost sight of ${other}`)],
  ['steering.lostTarget', 'lost its target'],
  ['steering.waypoint', 'passed a waypoint'],
]);

/** Keys that stand elsewhere in the row, or only in its tooltip. */
const UNLISTED = new Set(['type', 'tick', 'seq', 'creature']);

/** For the events of other plugins: the name in words, then the payload. */
function genericSentence(event: StreamEvent, nameOf: Namer, references: readonly string[]): string {
  const details = Object.entries(event)
    .filter(([key, value]) => !UNLISTED.has(key) && value !== false && value !== null)
    .map(([key, value]) => {
      if (references.includes(key)) return nameOf(value);
      if (value === true) return spaced(key);
      if (typeof value === 'string') return value;
      const isFraction = typeof value === 'number' && !Number.isInteger(value);
      return `${spaced(key)} ${isFraction ? rounded(value, 0.1) : JSON.stringify(value)}`;
    });
  return [spaced(event.type.slice(event.type.indexOf('.') + 1)), details.join(', ')].join(' ').trim();
}

/** Combat scares and kills by commands, whose events do not say who did it. Its own events of that tick do. */
function threatTo(id: unknown, sameTick: readonly StreamEvent[]): unknown {
  for (const { type, creature, opponent, outcome } of sameTick) {
    if (type === 'combat.avoided' && creature === id) return opponent;
    if (type === 'combat.ended' && opponent === id && (outcome === 'fled' || outcome === 'killed')) return creature;
  }
  return undefined;
}

export interface Context {
  readonly nameOf: Namer;
  /** The keys of an event that hold the ids of creatures. */
  referencesOf(type: string): readonly string[];
  /** Holds at least the events of that tick. */
  readonly events: readonly StreamEvent[];
}

/** What an event says of one creature that it names, without the subject: “fled from voltik 5”. */
export function sentenceOf(event: StreamEvent, subject: unknown, context: Context): string {
  const { nameOf, events } = context;
  const isSecond = subject !== event.creature;
  const sentence = SENTENCES.get(event.type);
  if (sentence === undefined || (isSecond && !/^(combat|perception)\./.test(event.type))) {
    const words = genericSentence(event, nameOf, context.referencesOf(event.type));
    return isSecond && typeof event.creature === 'number' ? `${nameOf(event.creature)}: ${words}` : words;
  }
  if (typeof sentence === 'string') return sentence;
  const threat = threatTo(
    subject,
    events.filter(({ tick }) => tick === event.tick),
  );
  const other = nameOf(isSecond ? event.creature : (event.opponent ?? event.other));
  return sentence({ event, other, isSecond, threat: threat === undefined ? undefined : nameOf(threat) });
}
