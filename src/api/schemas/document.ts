// All of the OpenAPI document that no route declares.
import { ERROR_CODES } from '../../core/errors.ts';
import type { Json } from '../../core/schema/json.ts';
import { HOST_ERROR_CODES } from '../../host/errors.ts';
import { API_ERROR_CODES, PROBLEM_TYPE, STATUSES, type ProblemCode } from '../problems.ts';
import { VERSION } from '../version.ts';
import { Problem } from './world.ts';

const INTRODUCTION = `A deterministic creature simulation. Create a world from a scenario, send it commands, step it or \
let it run, and read what happens. The WebSocket at \`/v1/worlds/{id}/stream\` is described in the package's asyncapi.yaml.

Requests are checked strictly: an unknown key is refused, and nothing is coerced. Replies may gain keys, events and \
labels, so pass over those that you do not know.`;

/** The response for every error, with a table of their codes. */
function problemResponse(): Json {
  const lead = 'An error. After a 4xx nothing has changed, apart from plugin_failed.';
  const meanings = { ...ERROR_CODES, ...HOST_ERROR_CODES, ...API_ERROR_CODES };
  const rows = (Object.entries(STATUSES) as [ProblemCode, number][]).map(
    ([code, status]) => `| ${status} | \`${code}\` | ${meanings[code]} |`,
  );
  const description = [lead, '', '| status | code | meaning |', '|---|---|---|', ...rows].join('\n');
  return { description, content: { [PROBLEM_TYPE]: { schema: Problem } } };
}

export const DOCUMENT: Json = {
  openapi: '3.1.0',
  info: { title: 'Wildtick', version: VERSION, description: INTRODUCTION, license: { name: 'MIT', identifier: 'MIT' } },
  servers: [{ url: '.', description: 'The server that this document came from.' }],
  security: [{}, { token: [] }],
  tags: [
    { name: 'Worlds', description: 'Create, run, change and delete worlds.' },
    { name: 'Stepping', description: 'Send commands, and advance paused worlds.' },
    { name: 'Creatures', description: 'List, add, change and remove creatures.' },
    { name: 'Things', description: 'List, add, change and remove things.' },
    { name: 'Readings', description: 'Look at a world. No reading changes it.' },
    { name: 'History', description: 'Save, restore, fork and rewind worlds.' },
    { name: 'Players', description: 'Give people their own creatures and their own view.' },
    { name: 'Server', description: 'What this server offers.' },
  ],
  components: {
    securitySchemes: {
      token: { type: 'http', scheme: 'bearer', description: 'Needed if the server was started with a token.' },
    },
    responses: { Problem: problemResponse() },
  },
};
