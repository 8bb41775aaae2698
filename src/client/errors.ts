/** What the client throws. Its `code` is the server's, or `not_connected` or `invalid_frame`. */
export class ClientError extends Error {
  override readonly name = 'ClientError';
  readonly code: string;
  /** The HTTP status, where there was one. */
  readonly status: number | undefined;

  constructor(code: string, message: string, status?: number) {
    super(message);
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
