// The web client. All its links are relative, so it works under any prefix.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import files from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { pathOf, prefixOf } from './paths.ts';

const WEB_CLIENT = fileURLToPath(new URL('../../../dist/web', import.meta.url));

export async function serveWebClient(app: FastifyInstance): Promise<void> {
  if (!existsSync(WEB_CLIENT)) return;
  const prefix = prefixOf(app);
  if (prefix !== '') {
    // From /sim, relative links would lead out of /sim/.
    app.addHook('onRequest', ({ url }, reply, done) => {
      if (pathOf(url) === prefix) reply.redirect(`./${prefix.split('/').at(-1)}/${url.slice(prefix.length)}`);
      else done();
    });
  }
  // Without a wildcard, a wrong path or method still reaches the handler that explains it.
  await app.register(files, { root: WEB_CLIENT, wildcard: false, decorateReply: !app.hasReplyDecorator('sendFile') });
}
