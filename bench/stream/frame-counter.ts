import WebSocket from 'ws';

/** A socket that counts its binary frames. */
export class FrameCounter {
  frames = 0;
  bytes = 0;
  /** A keyframe, or a number out of turn, means that a frame was skipped. */
  gaps = 0;
  readonly socket: WebSocket;
  #number = 0;

  constructor(url: string) {
    this.socket = new WebSocket(url).on('message', (data: Buffer, isBinary) => {
      if (!isBinary) return;
      this.frames++;
      this.bytes += data.length;
      if (data[1] !== 1 || data[2] !== (this.#number + 1) % 256) this.gaps++;
      this.#number = data[2]!;
    });
  }

  reset(): void {
    this.frames = this.bytes = this.gaps = 0;
  }
}
