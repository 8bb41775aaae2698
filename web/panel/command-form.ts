// A form for a command or a query of any plugin, built from its schema.
import type { Command, CommandResult } from 'wildtick/client';
import { once } from '../controls/clicks.ts';
import { element, setText } from '../dom.ts';
import { messageOf } from '../toast.ts';
import type { Selection } from '../world/selection.ts';
import { inputFor, type JsonSchema } from './setting-input.ts';

export interface Declared {
  readonly type: string;
  readonly description?: string;
  readonly example?: Readonly<Record<string, unknown>>;
  readonly schema: JsonSchema;
}

function outcomeOf(result: CommandResult): string {
  if (!result.ok) return result.message;
  const values = Object.entries(result).filter(([key]) => !['ok', 'type', 'id', 'appliedTick'].includes(key));
  return ['Done.', ...values.map(([key, value]) => `${key}: ${JSON.stringify(value)}`)].join(' ');
}

function formOf(
  declared: Declared,
  selection: Selection,
  send: (command: Command) => Promise<CommandResult>,
): HTMLElement {
  const { type, description, example = {}, schema } = declared;
  const fields = Object.entries(schema.properties ?? {})
    .filter(([name]) => name !== 'type')
    .map(([name, inner]) => {
      const isRequired = schema.required?.includes(name) ?? false;
      // An optional flag has three states, and so has a list of three.
      const choices = inner.enum ?? (inner.type === 'boolean' && !isRequired ? [true, false] : undefined);
      const input = inputFor(choices ? { enum: isRequired ? choices : ['', ...choices] } : inner);
      const initial = isRequired ? (example[name] ?? inner.default ?? choices?.[0]) : example[name];
      if (initial !== undefined) input.show(initial);
      input.control.required = isRequired && inner.type !== 'boolean';
      if (!isRequired) input.control.setAttribute('placeholder', 'optional');
      const title = typeof inner.description === 'string' ? inner.description : '';
      const node = element('label', { className: 'setting', title }, element('span', {}, name), input.control);
      return { name, isRequired, input, node, isCreature: inner['x-creature'] === true };
    });
  // The first creature that it names is the one that acts.
  selection.id.subscribe((id) => id !== undefined && fields.find(({ isCreature }) => isCreature)?.input.show(id));

  const outcome = element('output');
  const submit = once(async () => {
    try {
      const given = fields.filter(({ isRequired, input }) => isRequired || input.control.value !== '');
      const result = await send({ ...Object.fromEntries(given.map(({ name, input }) => [name, input.read()])), type });
      outcome.classList.toggle('problem', !result.ok);
      setText(outcome, outcomeOf(result));
    } catch (error) {
      outcome.classList.add('problem');
      setText(outcome, messageOf(error));
    }
  });
  const button = element('button', { className: 'primary', ariaLabel: `Send ${type}` }, 'Send');
  button.onclick = (event) => {
    if (event.detail > 1) event.preventDefault();
  };
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    submit();
  };
  const about = element('p', { className: 'hint' }, description);
  return element('form', { onsubmit }, about, ...fields.map(({ node }) => node), element('p', {}, outcome, button));
}

/** The form is built when it is first opened. */
export function commandForm(
  declared: Declared,
  selection: Selection,
  send: (command: Command) => Promise<CommandResult>,
): HTMLElement {
  const { type } = declared;
  const summary = element('summary', { ariaLabel: type }, type.slice(type.indexOf('.') + 1));
  const details = element('details', { className: 'command' }, summary);
  details.addEventListener('toggle', () => details.append(formOf(declared, selection, send)), { once: true });
  return details;
}
