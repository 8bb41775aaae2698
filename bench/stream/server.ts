// A server in a process of its own. It tells its parent where it listens, and ends with it. It may be given a token.
import { createServer } from 'wildtick/server';

const app = await createServer({ token: process.argv[2] });
process.on('disconnect', () => void app.close());
process.send!(await app.listen({ port: 0, host: '127.0.0.1' }));
