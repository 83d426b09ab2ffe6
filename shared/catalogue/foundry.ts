import type { CheckDefinition, CheckDefinitions } from './definition.ts';
import { projectDir } from './parameters.ts';

const forgeCheck = {
  category: 'runtime-analysis',
  stage: 'production',
  languages: ['Solidity'],
  autorun: false,
  autoadd: false,
  pace: 'slow',
  buildsCode: true,
} satisfies Partial<CheckDefinition>;

export const foundryChecks = {
  'foundry-tests': {
    ...forgeCheck,
    name: "Client's Tests",
    description: "Runs the client's Foundry tests in a sandbox, and shows which lines they never reach.",
    outputs: ['tests', 'testCoverage'],
    env: [
      {
        name: 'COVERAGE',
        description: 'Whether to measure coverage, which takes a second run of the tests.',
        placeholder: 'on',
        required: true,
        default: 'on',
        unattended: 'off',
        choices: { as: 'radio', options: ['on', 'off'] },
      },
      projectDir,
    ],
  },
  'foundry-properties': {
    ...forgeCheck,
    name: 'System Properties',
    description:
      "Tests auditors' properties with forge's invariant fuzzer, on the system that the client's own set-up deploys.",
    outputs: ['autotestRequests', 'findings'],
    env: [
      {
        name: 'PROPERTY',
        description: "The id of one property. By default, all that start from a set-up of the client's.",
        placeholder: 'All',
        required: false,
      },
    ],
  },
  'proof-of-concept': {
    ...forgeCheck,
    name: 'Proofs of Concept',
    description: "Runs the findings' Foundry tests in a sandbox. Each passes while its flaw is there.",
    outputs: ['pocResults'],
    minutes: 120,
    env: [
      {
        name: 'FINDINGS',
        description: 'The fids of the findings, with commas between. By default, all that have a proof.',
        placeholder: 'All',
        required: false,
        problem: (value) =>
          /^\d+(, *\d+)*$/.test(value) ? undefined : 'FINDINGS must be fids, with commas between',
      },
    ],
  },
} satisfies CheckDefinitions;
