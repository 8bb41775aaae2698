/** The codes that the client adds to those of the server, with their meanings. */
export const CLIENT_ERROR_CODES = {
  not_connected: 'The client has no socket to the server.',
  invalid_frame: 'The client got a message that it cannot read.',
  http_error: "The client got an error that is not the server's own, as from a proxy.",
  listener_failed: "A listener of the client's stream threw. The stream goes on.",
} as const;

/** What the client throws. Its `code` is the server's, or `not_connected`, `invalid_frame`, `http_error` or `listener_failed`. */
export class ClientError extends Error {
  override readonly name = 'ClientError';
  readonly code: string;
  /** The HTTP status, where there was one. */
  readonly status: number | undefined;

  constructor(code: string, message: string, status?: number, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.status = status;
  }
}

/** The error for a reply that is not 2xx. A proxy's error page has no code, and becomes `http_error`. */
export function errorOfReply(body: unknown, { status, statusText }: Response): ClientError {
  const { code, detail } = (body ?? {}) as { code?: unknown; detail?: unknown };
  if (typeof code === 'string' && typeof detail === 'string') return new ClientError(code, detail, status);
  return new ClientError('http_error', `The server answered ${status} ${statusText}.`, status);
}
