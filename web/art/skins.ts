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

const FLEECE =
  'M0 0Q-16 6-26-6Q-48-4-46-26Q-60-40-47-54Q-66-54-68-66Q-56-76-42-70Q-40-94-20-88Q0-106 20-88Q40-94 42-70Q56-76 68-66Q66-54 47-54Q60-40 46-26Q48-4 26-6Q16 6 0 0Z';
const TRUNK = 'M0 0C-30 0-42-14-42-38L-40-68';

/** A word in the name of a species that a scenario adds, and the body that it suggests. */
const SUGGESTED = [
  [/\b(sheep|lamb|ewe)/, FLEECE, ''],
  [
    /\b(ram|goat)s?\b/,
    'M0 0Q-16 6-26-6Q-48-4-44-28L-44-48C-78-36-86-92-52-100Q-30-104-20-86Q0-98 20-86Q30-104 52-100C86-92 78-36 44-48L44-28Q48-4 26-6Q16 6 0 0Z',
    'M-28-84C-44-104-74-88-66-64Q-60-52-48-58Q-58-68-50-78Q-42-84-34-74ZM28-84C44-104 74-88 66-64Q60-52 48-58Q58-68 50-78Q42-84 34-74Z',
  ],
  [
    /\b(wol[fv]|fox|dog|cat\b)/,
    'M0 0C-26 0-38-10-40-26L-54-34L-42-50L-42-114L-14-82H14L42-114L42-50L54-34L40-26C38-10 26 0 0 0Z',
    `${BELLY}M-35-96L-23-81L-35-74ZM35-96L23-81L35-74Z`,
  ],
  [
    /\b(guard|knight|soldier)/,
    `${TRUNK}H-48Q-44-100-7-106L0-128L7-106Q44-100 48-68H40L42-38C42-14 30 0 0 0Z`,
    'M-44-71Q-40-98 0-103Q40-98 44-71Z',
  ],
  [
    /\b(hermit|wizard|monk)/,
    'M-42 0Q-48-70-18-98Q0-122 30-122Q18-108 26-92Q48-64 42 0Z',
    'M-20-30Q0-22 20-30Q14-8 0-2Q-14-8-20-30Z',
  ],
  [
    /\b(villager|farmer)/,
    `${TRUNK}Q-64-68-62-78L-30-86Q-26-108 0-108Q26-108 30-86L62-78Q64-68 40-68L42-38C42-14 30 0 0 0Z`,
    'M-58-76L-27-83Q-24-105 0-105Q24-105 27-83L58-76Q0-66-58-76Z',
  ],
] as const;

/** For the species that scenarios add: long ears, round ears, a cap and horns. */
const OTHERS = [
  'M0 0C-30 0-42-14-42-38C-42-56-36-66-28-72C-42-100-36-124-24-124C-12-124-7-100-8-80L8-80C7-100 12-124 24-124C36-124 42-100 28-72C36-66 42-56 42-38C42-14 30 0 0 0Z',
  'M0 0C-30 0-44-14-44-38Q-44-54-38-63A20 20 0 1 1-15-79Q0-83 15-79A20 20 0 1 1 38-63Q44-54 44-38C44-14 30 0 0 0Z',
  'M0 0C-28 0-38-10-37-30L-34-68C-70-66-56-112 0-112C56-112 70-66 34-68L37-30C38-10 28 0 0 0Z',
  'M-28 0Q-42 0-42-14L-42-62Q-64-80-48-108Q-44-84-24-80L24-80Q44-84 48-108Q64-80 42-62L42-14Q42 0 28 0Z',
];

/** A skin for each species of a world, in order. Added species whose names suggest none take the spare shapes in turn. */
export function skinsOf(species: readonly { readonly name: string; readonly color: string }[]): Skin[] {
  let added = 0;
  return species.map(({ name, color }) => {
    const [body, marking] = BUILT_IN.get(name) ??
      (SUGGESTED.find(([word]) => word.test(name))?.slice(1) as [string, string] | undefined) ?? [
        OTHERS[added++ % OTHERS.length]!,
        BELLY,
      ];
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
