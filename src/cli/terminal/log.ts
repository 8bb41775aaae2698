import { destination, pino, type Logger } from 'pino';
import { oneLine } from './text.ts';

const STDERR = 2;

/** A log on stderr: lines for people on a terminal, and JSON anywhere else. */
export async function createLog(level: string): Promise<Logger> {
  if (!process.stderr.isTTY) return pino({ level }, destination({ fd: STDERR, sync: true }));
  const { default: pretty } = await import('pino-pretty');
  const stream = pretty({
    destination: STDERR,
    sync: true,
    singleLine: true,
    ignore: 'pid,hostname',
    translateTime: 'SYS:HH:MM:ss',
    messageFormat: (entry, key) => oneLine(String(entry[key])),
  });
  return pino({ level }, stream);
}
