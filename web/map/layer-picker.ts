import { computed, effect, signal } from '@preact/signals-core';
import type { Schemas } from 'wildtick/client';
import { byId, element, setText } from '../dom.ts';
import { shortNumber } from '../format.ts';
import type { Scene, Session } from '../world/session.ts';
import { labelsOf, scaleOf, type Color, type Scale } from './heat-map.ts';

const css = ([red, green, blue, alpha]: Color): string => `rgb(${red} ${green} ${blue} / ${alpha / 255})`;

/** Which of the world's layers is on show, and its legend. The first shows unasked. */
export class LayerPicker {
  readonly shown;
  /** The name that the user has picked, or the empty text for none. */
  readonly #picked = signal<string | undefined>(undefined);
  #scaled: { values: readonly unknown[]; scale: Scale } | undefined;

  constructor(session: Session) {
    const picker = byId<HTMLSelectElement>('layer');
    const offered = computed(() => session.layers);
    this.shown = computed(() => {
      const picked = this.#picked.value;
      return picked === '' ? undefined : (offered.value.find(({ name }) => name === picked) ?? offered.value[0]);
    });
    picker.onchange = () => void (this.#picked.value = picker.value);
    session.world.subscribe(() => (this.#picked.value ||= undefined));
    const names = computed(() => offered.value.map(({ name }) => name).join());
    effect(() => {
      byId('layers').hidden = names.value === '';
      const options = names.value.split(',').map((name) => element('option', { value: name }, name));
      picker.replaceChildren(...options, element('option', { value: '' }, 'No layer'));
      picker.value = this.shown.value?.name ?? '';
      picker.title = this.shown.value?.description ?? '';
      byId('layer-legend').replaceChildren();
      this.#scaled = undefined;
    });
  }

  /** Keeps the legend in step with what is drawn. */
  scaleFor(scenes: readonly (Scene | undefined)[]): Scale | undefined {
    const info = this.shown.value;
    const layers = scenes.flatMap((scene) => scene?.frame.layers?.[info?.name ?? ''] ?? []);
    if (!info || layers.length === 0) return undefined;
    const values = layers.map((layer) => layer.values);
    const before = this.#scaled;
    if (before && values.every((list, n) => list === before.values[n])) return before.scale;
    const scale = scaleOf(info, layers);
    this.#scaled = { values, scale };
    if (!before) buildLegend(info, scale);
    const [low, high] = byId('layer-legend').querySelectorAll('span');
    if (low && high) {
      setText(low, shortNumber(scale.min));
      setText(high, `${shortNumber(scale.max)} ${info.unit ?? ''}`);
    }
    return scale;
  }
}

function buildLegend(info: Schemas['LayerType'], { colors }: Scale): void {
  const swatch = (tag: 'li' | 'i', color: string, text?: string): HTMLElement => {
    const node = element(tag, {}, text);
    node.style.setProperty('--color', color);
    return node;
  };
  const labels = labelsOf(info)?.map((label, n) => swatch('li', css(colors[n]!), label));
  const ramp = swatch('i', `linear-gradient(90deg, ${colors.map(css).join()})`);
  byId('layer-legend').replaceChildren(
    ...(labels ?? [element('li', { className: 'ramp' }, element('span'), ramp, element('span'))]),
  );
}
