// The server of the lockstep suite. It tells its parent its URL, and ends when the parent lets go.
import { createServer } from 'wildtick/server';

const app = await createServer();
process.once('disconnect', () => void app.close());
process.send!(await app.listen({ port: 0, host: '127.0.0.1' }));
