// A server in a process of its own. It tells its parent where it listens, and ends with it.
import { createServer } from 'wildtick/server';

const app = await createServer();
process.on('disconnect', () => void app.close());
process.send!(await app.listen({ port: 0, host: '127.0.0.1' }));
