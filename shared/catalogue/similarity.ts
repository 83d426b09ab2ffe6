import type { CheckDefinitions } from './definition.ts';
import { contractName, functionName, solcVersion } from './parameters.ts';

export const similarityChecks = {
  cloc2: {
    name: 'Similar Code Scan',
    description: 'Which lines are copies of known libraries or earlier projects, and which are new.',
    category: 'static-analysis',
    stage: 'production',
    outputs: ['cloc2'],
    autorun: true,
    autoadd: true,
    // Its first run fetches and reads every known library.
    pace: 'moderate',
    env: [],
  },
  'assaysec-check': {
    name: 'Relevance Matcher',
    description:
      'Compares bytecode with libraries, past projects and hacked ones, and finds the flaws that it shares.',
    category: 'past-exploit',
    stage: 'production',
    outputs: ['similarProjects', 'findings'],
    languages: ['Solidity'],
    autorun: true,
    autoadd: true,
    confidence: 'medium',
    pace: 'slow',
    env: [solcVersion],
  },
  'project-import': {
    name: 'Hacked Project Import',
    description:
      'Adds this code and its flaw to the index, so that the Relevance Matcher finds it elsewhere.',
    category: 'past-exploit',
    outputs: ['similarProjects'],
    languages: ['Solidity'],
    autorun: false,
    autoadd: false,
    pace: 'moderate',
    env: [
      {
        ...contractName,
        description: "The flawed contract. By default, the incident's main finding locates the flaw.",
      },
      { ...functionName, description: 'The flawed function of CONTRACT.', requiredWith: 'CONTRACT' },
      solcVersion,
    ],
  },
} satisfies CheckDefinitions;
