// Materials that a creature carries, and those that it has pledged. Pledges stay here, so they outlast their taker.
import { LARGEST } from '../../settings.ts';
import { MATERIALS, type Gathering, type Material } from './declaration.ts';

/** Gathering as it sees itself, or as a plugin that uses it does. */
interface Inventories {
  readonly fields: Pick<Gathering['fields'], Material | `${Material}Pledged` | 'pledgedTo'>;
  readonly codes: Pick<Gathering['codes'], 'pledgedTo'>;
}

/** Pledged materials keep their room, so that there is always room to take them back. */
export function hasRoom({ fields, settings }: Gathering, i: number): boolean {
  const carried = fields.wood[i]! + fields.stone[i]! + fields.herbs[i]!;
  return carried + fields.woodPledged[i]! + fields.stonePledged[i]! + fields.herbsPledged[i]! < settings.capacity;
}

/** Takes materials out of the inventory on behalf of a plugin. */
export function pledge(
  { fields, codes }: Inventories,
  i: number,
  plugin: string,
  amounts: Readonly<Record<Material, number>>,
): void {
  fields.pledgedTo[i] = codes.pledgedTo[plugin]!;
  for (const material of MATERIALS) {
    fields[material][i]! -= amounts[material];
    fields[`${material}Pledged`][i]! += amounts[material];
  }
}

/** Ends a pledge, and its materials are used up. */
export function usePledge({ fields, codes }: Inventories, i: number): void {
  fields.pledgedTo[i] = codes.pledgedTo.none;
  for (const material of MATERIALS) fields[`${material}Pledged`][i] = 0;
}

/** Ends a pledge, and its materials come back. */
export function returnPledge(inventories: Inventories, i: number): void {
  const { fields } = inventories;
  for (const material of MATERIALS)
    fields[material][i] = Math.min(LARGEST, fields[material][i]! + fields[`${material}Pledged`][i]!);
  usePledge(inventories, i);
}

/** Returns what was pledged to plugins that a fork has removed or replaced. */
export function returnOrphans(context: Gathering, replaced: readonly string[]): void {
  const { where, fields, codes } = context;
  // A plugin that was removed has already become none.
  for (const taker of ['none', ...replaced])
    for (const i of where(fields.pledgedTo, codes.pledgedTo[taker])) returnPledge(context, i);
}
