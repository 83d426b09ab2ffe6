import type { CheckDefinitions } from './definition.ts';
import { contractName, folders, solcVersion, wholeNumber } from './parameters.ts';

export const USUAL = { seed: 1, executions: 10, fuzzPerExecution: 10 };
export const CALLS_PER_FUZZ = 200;

const env = [
  wholeNumber(
    'N_EXECUTIONS',
    'Rounds of fuzzing for each contract. Every other one uses half its functions.',
    {
      usual: USUAL.executions,
      max: 10_000,
    },
  ),
  wholeNumber('FUZZ_PER_EXECUTION', `Batches of ${CALLS_PER_FUZZ} calls in each round.`, {
    usual: USUAL.fuzzPerExecution,
    max: 10_000,
  }),
  wholeNumber('SEED', 'The same seed gives the same run.', { usual: USUAL.seed, min: 0, max: 2 ** 32 - 1 }),
  { ...contractName, requiredWith: undefined },
  solcVersion,
  ...folders,
];

const common = {
  category: 'runtime-analysis',
  stage: 'under-development',
  autorun: true,
  autoadd: false,
  confidence: 'certain',
  pace: 'slow',
  minutes: 10,
  keepsToScope: true,
  env,
} as const;

export const fuzzingChecks = {
  safemoon: {
    ...common,
    name: 'Fuzzing Tester',
    description:
      "Fuzzes each token beside a real Uniswap: supply is conserved, holders can sell, and no third party's balance falls.",
    outputs: ['findings', 'autotestRequests'],
    languages: ['Solidity'],
  },
  autotest: {
    ...common,
    name: 'Logical Property Checker',
    description:
      "Proposes rules of access, conservation and one-time use from the code, and tests them and auditors' own on an EVM.",
    outputs: ['autotestRequests', 'findings'],
    languages: ['Solidity'],
  },
} satisfies CheckDefinitions;
