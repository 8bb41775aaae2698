// The bodies of the species. Each is about 80 wide and 100 high, and rests on the origin.
import { INK, mix, noise } from './paint.ts';

/** How one species looks. */
export interface Skin {
  readonly body: Path2D;
  /** A lighter patch on the body. */
  readonly marking: Path2D;
  readonly color: string;
  readonly light: string;
  readonly dark: string;
}

const BELLY = 'M-22-14C-22-32 22-32 22-14C22-1-22-1-22-14Z';

const FLAME = [
  'M0 0C-28 0-42-16-42-40C-42-60-34-70-35-92C-25-87-19-81-16-76C-16-96-6-112 10-122C7-104 16-94 21-82C26-85 30-90 32-97C39-80 42-60 42-40C42-16 28 0 0 0Z',
  'M0-4C-14-4-20-11-19-19C-18-25-13-27-12-32L-6-27L1-37C4-29 19-28 19-17C19-9 12-4 0-4Z',
] as const;
const GILLS = [
  'M0 0C-26 0-42-10-44-30C-56-26-66-30-68-38C-62-44-52-45-45-44C-58-48-66-58-65-66C-56-68-46-64-39-59C-46-68-48-80-44-88C-35-86-28-80-25-73C-12-82 12-82 25-73C28-80 35-86 44-88C48-80 46-68 39-59C46-64 56-68 65-66C66-58 58-48 45-44C52-45 62-44 68-38C66-30 56-26 44-30C42-10 26 0 0 0Z',
  BELLY,
] as const;
const SPROUT = [
  'M0 0C-30 0-44-14-43-36C-42-62-26-78-4-80L-4-89C-22-84-38-96-41-114C-20-120-4-110 0-98C5-114 24-126 44-120C42-98 24-85 4-89L4-80C26-78 42-62 43-36C44-14 30 0 0 0Z',
  `${BELLY}M9-96C14-108 24-115 36-114C32-102 22-95 9-96Z`,
] as const;
const SPARK = [
  'M0-9L-30 2Q-39 4-38-5L-36-34L-57-60Q-61-68-52-70L-23-78L-6-108Q0-116 6-108L23-78L52-70Q61-68 57-60L36-34L38-5Q39 4 30 2Z',
  'M0-100L10-80L0-83L-10-80Z',
] as const;
const SHADE = [
  'M-40 0L-40-56L-43-110L-16-81Q0-85 16-81L43-110L40-56L40 0Q30 2 24-9Q13 8 0-7Q-13 8-24-9Q-30 2-40 0Z',
  'M-36-94L-24-80L-35-72ZM36-94L24-80L35-72Z',
] as const;
const CRYSTAL = [
  'M-26 0L-47-32L-43-88L-24-78L0-116L24-78L43-88L47-32L26 0Z',
  'M0-105L-15-78L0-72ZM-39-31L-23-6L-14-6L-27-29Z',
] as const;

const BUILT_IN = new Map<string, readonly [body: string, marking: string]>([
  ['embrix', FLAME],
  ['aqualis', GILLS],
  ['verdox', SPROUT],
  ['voltik', SPARK],
  ['shadeyn', SHADE],
  ['glacira', CRYSTAL],
]);

/** For the species that scenarios add: long ears, round ears, a cap and horns. */
const OTHERS = [
  'M0 0C-30 0-42-14-42-38C-42-56-36-66-28-72C-42-100-36-124-24-124C-12-124-7-100-8-80L8-80C7-100 12-124 24-124C36-124 42-100 28-72C36-66 42-56 42-38C42-14 30 0 0 0Z',
  'M0 0C-30 0-44-14-44-38Q-44-54-38-63A20 20 0 1 1-15-79Q0-83 15-79A20 20 0 1 1 38-63Q44-54 44-38C44-14 30 0 0 0Z',
  'M0 0C-28 0-38-10-37-30L-34-68C-70-66-56-112 0-112C56-112 70-66 34-68L37-30C38-10 28 0 0 0Z',
  'M-28 0Q-42 0-42-14L-42-62Q-64-80-48-108Q-44-84-24-80L24-80Q44-84 48-108Q64-80 42-62L42-14Q42 0 28 0Z',
];

/** A skin for each species of a world, in order. Added species take the spare shapes in turn. */
export function skinsOf(species: readonly { readonly name: string; readonly color: string }[]): Skin[] {
  let added = 0;
  return species.map(({ name, color }) => {
    const [body, marking] = BUILT_IN.get(name) ?? [OTHERS[added++ % OTHERS.length]!, BELLY];
    return {
      body: new Path2D(body),
      marking: new Path2D(marking),
      color: mix(color, '#ffffff', 0.1),
      light: mix(color, '#fff8dc', 0.62),
      dark: mix(color, INK, 0.68),
    };
  });
}

/** Keeps creatures from stepping and snoring in unison. From 0 to 1. */
export function phaseOf(id: number): number {
  return noise(id, 0);
}
