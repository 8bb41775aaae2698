// Routes that stand for one command.
import { errorAt } from '../../core/errors.ts';
import { isObject, type Json } from '../../core/schema/json.ts';
import { quote, withoutChoices } from '../../core/schema/messages.ts';
import { isCoded } from '../../host/errors.ts';
import type { Host } from '../../host/host.ts';
import { HttpError, isProblemCode } from '../problems.ts';

/** An error about `commands[0].x` as one about `x`, which is what the client wrote. It cannot choose `fixedKeys`. */
function relativeToBody(error: unknown, fixedKeys: readonly string[]): unknown {
  if (!isCoded(error) || error.code !== 'invalid_command' || !error.details.path) return error;
  const path = error.details.path.slice(error.details.path.indexOf(0) + 1);
  const isUnknownKey = path.length === 1 && error.reason.startsWith('Unknown key');
  return errorAt(error.code, path, isUnknownKey ? withoutChoices(error.reason, fixedKeys) : error.reason);
}

/** Sends `body` as a command, with the keys that the route sets itself. A refusal becomes an error. */
export async function sendOne(host: Host, id: string, body: unknown, fixed: Json): Promise<Json> {
  if (!isObject(body)) throw errorAt('invalid_command', [], `Expected an object, got ${quote(body)}.`);
  const stray = Object.keys(fixed).find((key) => key in body);
  if (stray !== undefined) throw errorAt('invalid_command', [stray], 'The route sets this key. Leave it out.');
  const { results } = await host.send(id, [{ ...body, ...fixed }]).catch((error: unknown) => {
    throw relativeToBody(error, Object.keys(fixed));
  });
  const result = results[0]!;
  if (result.ok) return result;
  throw new HttpError(isProblemCode(result.code) ? result.code : 'command_refused', result.message);
}
