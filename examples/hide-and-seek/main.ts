// Hide and seek for two, in the village:  npx tsx examples/hide-and-seek/main.ts
import { randomUUID } from 'node:crypto';
import { createGame } from './backend.ts';

const app = await createGame(randomUUID());
const url = await app.listen({ port: Number(process.env.PORT ?? 8080), host: '127.0.0.1' });
console.log(`Open ${url}/game in two windows.`);
