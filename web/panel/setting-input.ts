import { element } from '../dom.ts';

/** What this page reads of the JSON Schema of a setting or an argument. */
export interface JsonSchema {
  readonly type?: unknown;
  readonly enum?: readonly unknown[];
  readonly description?: unknown;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly default?: unknown;
  readonly 'x-creature'?: unknown;
  readonly minimum?: number | undefined;
  readonly maximum?: number | undefined;
}

/** A control for a setting. `read` throws for text that is no value of its kind. */
export interface SettingInput {
  readonly control: HTMLInputElement | HTMLSelectElement;
  read(): unknown;
  show(value: unknown): void;
}

/** A checkbox, a list, a number box or a text box. Anything else is edited as JSON. */
export function inputFor({ type, enum: choices, minimum, maximum }: JsonSchema): SettingInput {
  if (choices) {
    const control = element('select', {}, ...choices.map((choice) => element('option', {}, String(choice))));
    return {
      control,
      read: () => choices[control.selectedIndex],
      show: (value) => (control.selectedIndex = choices.indexOf(value)),
    };
  }
  if (type === 'boolean') {
    const control = element('input', { type: 'checkbox' });
    return { control, read: () => control.checked, show: (value) => (control.checked = value === true) };
  }
  const control = element('input', { type: 'text', spellcheck: false });
  if (type === 'string')
    return { control, read: () => control.value, show: (value) => (control.value = value as string) };
  const show = (value: unknown): unknown => (control.value = JSON.stringify(value) ?? '');
  if (type !== 'number' && type !== 'integer')
    return { control, read: () => JSON.parse(control.value) as unknown, show };
  const step = type === 'integer' ? '1' : 'any';
  Object.assign(control, { type: 'number', step, required: true, min: minimum ?? '', max: maximum ?? '' });
  const read = (): number => {
    if (!control.validity.valid) throw new Error(control.validationMessage);
    return control.valueAsNumber;
  };
  return { control, read, show };
}
