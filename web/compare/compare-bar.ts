// The labels of the two maps, and the line that says how far the worlds have parted.
import { effect } from '@preact/signals-core';
import { byId, setText } from '../dom.ts';
import { clockTime, counted } from '../format.ts';
import type { Selection } from '../world/selection.ts';
import type { Comparison } from './comparison.ts';

function summaryOf({ original, copy, clock, differing, first }: Comparison): [headline: string, detail: string] {
  const connection = original.connection.value;
  if (connection === 'missing' || connection === 'refused') return [`There is no world “${original.world.value}”.`, ''];
  const [left, right] = [original.frame.value, copy.frame.value];
  if (!left || !right) return ['Connecting…', ''];
  if (!clock.isRunning.value && left.tick !== right.tick) {
    return [`They are at ticks ${left.tick} and ${right.tick}.`, 'Play brings the one that is behind up to the other.'];
  }
  const count = differing.value.length;
  const difference = first.value;
  if (difference === undefined) return ['The same so far.', 'Change a rule or use a tool, and watch them part.'];
  const headline = `${counted(count, 'creature')} ${count === 1 ? 'differs' : 'differ'}.`;
  if (difference === 'searching') return [headline, 'Looking for the first difference…'];
  const { tick, subject, field, values } = difference;
  const when = `${clockTime(tick / (copy.config.value?.tickRate ?? 1))} (tick ${tick.toLocaleString('en')})`;
  const what = `${subject}${field ? `’s ${field}` : ''} is ${values[0]} in the original, ${values[1]} in the copy`;
  return [headline, `First at ${when}: ${what}.`];
}

export function mountCompareBar(comparison: Comparison, selection: Selection): void {
  const firstCreature = (): number | undefined =>
    typeof comparison.first.value === 'object' ? comparison.first.value.creature : undefined;
  byId('show-first').onclick = () => selection.select(firstCreature(), true);

  effect(() => {
    const isOn = comparison.isOn.value;
    document.body.toggleAttribute('data-comparing', isOn);
    if (!isOn) return;
    const [headline, detail] = summaryOf(comparison);
    setText(byId('original-name'), comparison.original.world.value ?? '');
    setText(byId('copy-name'), comparison.copy.world.value ?? '');
    setText(byId('parted'), headline);
    setText(byId('first-difference'), detail);
    byId('show-first').hidden = firstCreature() === undefined;
  });
}
