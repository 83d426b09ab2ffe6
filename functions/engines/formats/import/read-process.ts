import { type ReadImport, readToJson } from './read-to-json.ts';

// Ctrl-C reaches the whole process group. The host decides when this one stops, and it ends with the host.
process.on('SIGINT', () => undefined);

process.on('message', async (request: Parameters<ReadImport>) =>
  process.send?.(await readToJson(...request)),
);
