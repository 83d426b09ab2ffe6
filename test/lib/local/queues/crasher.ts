// Prints the first message that it receives, and dies while handling it.
import { writeSync } from 'node:fs';
import { openQueues } from '#lib/local/queues.ts';

const queues = await openQueues(process.argv[2]);
queues.consume(
  'checks',
  async (message) => {
    writeSync(process.stdout.fd, `${JSON.stringify(message)}\n`);
    process.kill(process.pid, 'SIGKILL');
  },
  { visibilitySeconds: 900 },
);
