import { consume } from '#functions/middleware/worker.ts';
import { indexProject } from '#functions/services/similarity/index-code.ts';
import { workers } from '#shared/contracts/workers.ts';

export const handler = consume(workers.indexCode, { work: (host, { pid }) => indexProject(host, pid) });
