import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance } from 'fastify';
import { HttpError } from '../problems.ts';
import { prefixOf } from './paths.ts';

/** Refuses the requests of one address that are above `max` a second. */
export async function limitRate(app: FastifyInstance, max: number): Promise<void> {
  const health = `${prefixOf(app)}/health`;
  await app.register(rateLimit, { global: false });
  const count = app.createRateLimit({ max, timeWindow: 1000, allowList: ({ url }) => url === health });
  app.addHook('onRequest', async (request) => {
    const state = await count(request);
    if (state.isAllowed || !state.isExceeded) return;
    const fix = 'Step many worlds in one call, or raise that limit.';
    throw new HttpError('too_many_requests', `This server's maxRequestsPerSecond is ${max}. ${fix}`);
  });
}
