import { handle } from '#functions/middleware/endpoint.ts';
import { scannedTargets } from '#functions/store/findings.ts';
import { importApi } from '#shared/contracts/import.ts';

export const handler = handle(importApi.targets, ({ host, params }) => scannedTargets.get(host, params.pid));
