import type { StepReply } from '../contract.ts';

const MAX_REPLIES = 256;
/** The newest reply stays whatever its size. */
const MAX_BYTES = 1024 * 1024;

/** The newest replies to steps that had a `requestId`. */
export class IdempotencyCache {
  /** As JSON, by request id, oldest first. */
  readonly kept: Map<string, string>;
  bytes = 0;

  constructor(kept: Iterable<readonly [string, string]> = []) {
    this.kept = new Map(kept);
    for (const json of this.kept.values()) this.bytes += json.length;
  }

  get(requestId: string): StepReply | undefined {
    const json = this.kept.get(requestId);
    return json === undefined ? undefined : (JSON.parse(json) as StepReply);
  }

  add(requestId: string, reply: StepReply): void {
    const json = JSON.stringify(reply);
    this.kept.set(requestId, json);
    this.bytes += json.length;
    for (const [oldest, { length }] of this.kept) {
      if (oldest === requestId || (this.kept.size <= MAX_REPLIES && this.bytes <= MAX_BYTES)) return;
      this.kept.delete(oldest);
      this.bytes -= length;
    }
  }
}
