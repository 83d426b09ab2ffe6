import { verifyDependencies } from '#functions/services/tasks/verify-dependencies.ts';
import { outsideUrlsIn } from '#shared/contracts/environment.ts';
import type { LookUp } from './check-lookups.ts';

/** The explorers are asked from this process, with the settings that `assay start` would take. */
export const askExplorers: LookUp = (output, request) =>
  verifyDependencies(output, {
    ...request,
    outside: outsideUrlsIn(process.env),
    key: process.env.ASSAY_ETHERSCAN_KEY?.trim() || undefined,
    rate: process.env.ASSAY_ETHERSCAN_RATE,
  });
