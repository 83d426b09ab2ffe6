import type { CheckDefinitions } from './definition.ts';
import { contractName, folders, solcVersion, wholeNumber } from './parameters.ts';

export const SECONDS_PER_TOKEN = 120;
export const SECONDS_PER_CONTRACT = 120;

const contract = { ...contractName, requiredWith: undefined };

export const proofChecks = {
  'erc20-conformance': {
    name: 'Model Checker',
    tool: 'Z3',
    description: "Proves or refutes the properties of ERC-20 on each token's bytecode, with Z3.",
    category: 'static-analysis',
    stage: 'production',
    outputs: ['modelCheckerResults', 'findings'],
    languages: ['Solidity'],
    autorun: true,
    autoadd: false,
    confidence: 'certain',
    keepsToScope: true,
    pace: 'moderate',
    env: [
      { ...contract, placeholder: 'Token' },
      wholeNumber('TOKEN_TIME_LIMIT', 'Seconds for each token.', { usual: SECONDS_PER_TOKEN, max: 3600 }),
      solcVersion,
      ...folders,
    ],
  },
  'model-checker': {
    name: 'Assertion Prover',
    tool: 'SMTChecker',
    description: "Proves or refutes the contracts' own assert statements, with solc's SMTChecker.",
    category: 'static-analysis',
    outputs: ['modelCheckerResults', 'findings'],
    languages: ['Solidity'],
    autorun: false,
    autoadd: false,
    confidence: 'certain',
    keepsToScope: true,
    pace: 'slow',
    env: [
      contract,
      wholeNumber('CONTRACT_TIME_LIMIT', 'Seconds for each contract.', {
        usual: SECONDS_PER_CONTRACT,
        max: 3600,
      }),
      solcVersion,
      ...folders,
    ],
  },
} satisfies CheckDefinitions;
