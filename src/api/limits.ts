import { HOST_LIMITS, MIB } from '../host/limits.ts';

/** Each limit of a server, with its default and what it bounds. */
export const SERVER_LIMITS = {
  ...HOST_LIMITS,
  maxBodyBytes: { default: 16 * MIB, description: 'Bytes in the body of a request.' },
  maxBodyObjects: { default: 1_000_000, description: 'Lists and objects in the body of a request.' },
  maxYamlBytes: { default: MIB / 4, description: 'Bytes in a body that is YAML, which is slow to read.' },
  maxSnapshotBytes: { default: 512 * MIB, description: 'Bytes in a snapshot or recording that is sent to the server.' },
  maxPendingBytes: {
    default: 128 * MIB,
    description: 'Estimated bytes of requests that wait, and again of replies that are not yet read.',
  },
  maxRequestsPerSecond: { default: 50_000, description: 'Requests a second from one address.' },
  maxSockets: { default: 4096, description: 'Open WebSockets.' },
  maxSocketBacklogBytes: { default: 16 * MIB, description: 'Bytes that wait for a WebSocket which may skip nothing.' },
  maxMessageBytes: { default: MIB, description: 'Bytes in a message that a WebSocket sends to the server.' },
  maxMessagesPerSecond: { default: 20_000, description: 'Messages a second from one WebSocket.' },
  maxPlayerSockets: { default: 4, description: 'Open WebSockets of one player.' },
  maxPlayerMessagesPerSecond: {
    default: 200,
    description: 'Messages, requests and their commands a second from one player.',
  },
} as const;

/** The limits of a server, by name. */
export type ServerLimits = Readonly<Record<keyof typeof SERVER_LIMITS, number>>;
