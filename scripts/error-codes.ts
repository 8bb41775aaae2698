import { API_ERROR_CODES, STATUSES } from '../src/api/problems.ts';
import { CLIENT_ERROR_CODES } from '../src/client/errors.ts';
import { ERROR_CODES } from '../src/core/errors.ts';
import { HOST_ERROR_CODES } from '../src/host/errors.ts';
import { STREAM_ERROR_CODES } from '../src/protocol/schemas.ts';

/** Every error code, with its meaning and its HTTP status if it has one. */
export const ALL_ERRORS = Object.entries({
  ...ERROR_CODES,
  ...HOST_ERROR_CODES,
  ...API_ERROR_CODES,
  ...STREAM_ERROR_CODES,
  ...CLIENT_ERROR_CODES,
  queue_failed: 'A sweep or a worker cannot use Redis, or no worker can run the jobs.',
})
  .map(([code, meaning]) => ({ code, meaning, status: STATUSES[code as keyof typeof STATUSES] }))
  .sort((a, b) => (a.code < b.code ? -1 : 1));
