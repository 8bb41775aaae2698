// Whom a creature notices.
import { NONE } from '../../../core/plugin-api.ts';
import { outranks } from '../task.ts';
import { KdTree, type Search } from './kd-tree.ts';
import type { Combat } from './declaration.ts';
import { distanceBetween } from './fight.ts';

/** Gives the nearest creature of another species that one notices, or `NONE`. */
export type Lookout = (i: number) => number;

/** Those who are equally strange, and equally hard to notice. */
interface Group {
  readonly species: string;
  readonly exposure: number;
  readonly tree: KdTree;
}

/** A creature that is fighting or fleeing cannot be drawn into a fight. */
export function isAttackable(context: Combat, j: number): boolean {
  return context.fields.task[j] !== context.codes.task.fighting && outranks(context, j, 'fighting');
}

/** The share of another's `noticeRadius` within which this creature is noticed. */
function exposure({ settings, uses: { stance } }: Combat, j: number): number {
  if (!stance || stance.fields.current[j] === stance.codes.current.standing) return 1;
  return stance.fields.current[j] === stance.codes.current.prone ? settings.proneNotice : settings.crouchingNotice;
}

function isNoticed(context: Combat, i: number, j: number): boolean {
  return isAttackable(context, j) && (context.uses.perception?.api.sees(i, j) ?? true);
}

function nearestAmong(context: Combat, i: number, neighbours: Int32Array): number {
  const { kind, kinds, traits } = context;
  const radius = traits.noticeRadius[kind[i]!]!;
  const { species } = kinds[kind[i]!]!;
  let nearest = NONE;
  let least = Infinity;
  for (const j of neighbours) {
    if (kinds[kind[j]!]!.species === species) continue;
    const distance = distanceBetween(context, i, j);
    if (distance >= least || distance > radius * exposure(context, j) || !isNoticed(context, i, j)) continue;
    nearest = j;
    least = distance;
  }
  return nearest;
}

function groupsOf(context: Combat): Group[] {
  const { count, kind, kinds } = context;
  const bySpecies = new Map(kinds.map(({ species }) => [species, new Map<number, number[]>()]));
  const byKind = kinds.map(({ species }) => bySpecies.get(species)!);
  for (let j = 0; j < count; j++) {
    if (!isAttackable(context, j)) continue;
    const lists = byKind[kind[j]!]!;
    const share = exposure(context, j);
    if (!lists.get(share)?.push(j)) lists.set(share, [j]);
  }
  return [...bySpecies].flatMap(([species, lists]) =>
    [...lists].map(([exposure, slots]) => ({ species, exposure, tree: new KdTree(context, slots) })),
  );
}

function nearestInGroups(context: Combat, i: number, groups: readonly Group[]): number {
  const { x, z, kind, kinds, traits } = context;
  const accepts = (j: number): boolean => isNoticed(context, i, j);
  const search: Search = { x: x[i]!, z: z[i]!, accepts, slot: NONE, distance: Infinity };
  for (const { species, exposure, tree } of groups) {
    if (species !== kinds[kind[i]!]!.species) tree.improve(search, traits.noticeRadius[kind[i]!]! * exposure);
  }
  return search.slot;
}

/** For one turn. It goes through lists of neighbours until they have cost as much as sorting everybody would. */
export function lookout(context: Combat): Lookout {
  const { count, x, z, kind, traits, near } = context;
  let budget = 4 * count + 256;
  let groups: Group[] | undefined;
  return (i) => {
    if (budget < 0) return nearestInGroups(context, i, (groups ??= groupsOf(context)));
    const neighbours = near(x[i]!, z[i]!, traits.noticeRadius[kind[i]!]!);
    budget -= neighbours.length;
    return nearestAmong(context, i, neighbours);
  };
}
