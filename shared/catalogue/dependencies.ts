import type { CheckDefinitions } from './definition.ts';

/** The chains that the specification offers, by its names for them. */
export const dependencyChains = { Ethereum: 'eth', Binance: 'bsc' } as const;

export const dependencyChecks = {
  'unverified-dependency': {
    name: 'Unverified Dependency Checker',
    description:
      "Asks the chain's explorer whether each hard-coded address is verified, a proxy or no contract.",
    category: 'static-analysis',
    stage: 'under-development',
    outputs: ['findings'],
    languages: ['Solidity', 'Vyper'],
    autorun: false,
    autoadd: false,
    pace: 'instant',
    env: [
      {
        name: 'CHAIN',
        description: 'Where the code is to be deployed.',
        placeholder: 'Ethereum',
        required: true,
        choices: { as: 'radio', options: Object.keys(dependencyChains) },
      },
      {
        name: 'ADDRESS',
        description: 'One more contract to ask about, such as one that is set at deployment.',
        placeholder: '0x…',
        required: false,
        problem: (value) =>
          /^0x[\da-f]{40}$/i.test(value)
            ? undefined
            : 'Address of the contract should be 40-digit hexadecimal number prepended with 0x',
      },
    ],
  },
} satisfies CheckDefinitions;
