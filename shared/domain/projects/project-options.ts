import { fold, keysOf, oneOf, requiredLine } from '#shared/domain/common/fields.ts';

export const projectTypes = {
  audit: { label: 'Audit Project' },
  pentest: { label: 'Pentest Project' },
  incident: { label: 'Incident Project' },
} as const;
export type ProjectType = keyof typeof projectTypes;
export const ProjectType = oneOf(keysOf(projectTypes));

const languages = ['Solidity', 'Vyper', 'Golang', 'Rust', 'Python', 'C++'];

// biome-ignore format: a word list
const tags = [
  'ERC-20', 'ERC-721', 'ERC-777', 'ERC-1155', 'Bridge', 'Chain', 'Chain-Consensus', 'DeflationaryToken',
  'DeFi', 'DEX', 'Derivative', 'Insurance', 'Layer2Arbitrum', 'Lending', 'NFT', 'Option', 'Oracle',
  'Payment', 'Scaling', 'StableCoin', 'Staking', 'SyntheticAssets', 'Trading', 'Trading-AMM', 'Wallet',
  'Other-Contract', 'Other-Non-Contract',
];

export type OptionField = 'platform' | 'language' | 'methodology' | 'tags';

/** What each form offers. Other values are stored as given, so that old projects come in whole. */
export const projectOptions: Record<ProjectType, Record<OptionField, string[]>> = {
  audit: {
    // biome-ignore format: a word list
    platform: [
      'ethereum', 'bsc', 'heco', 'okex', 'terra', 'cardano', 'solana', 'polygon', 'fantom', 'avax',
      'substrate', 'cosmos', 'other', 'evm',
    ],
    language: languages,
    methodology: ['Static Analysis', 'Formal Verification', 'Manual Review', 'Testnet Deployment'],
    tags,
  },
  pentest: {
    platform: ['web', 'mobile', 'desktop'],
    language: ['Pentest', ...languages],
    methodology: ['Dynamic Testing', 'Manual Review', 'Testnet Deployment'],
    tags: ['Pentest', ...tags],
  },
  incident: {
    platform: ['ethereum', 'bsc'],
    language: languages,
    methodology: [],
    tags: ['FlashLoan', 'HotWallet', 'RugPull', 'PastExploit'],
  },
};

const optionLabels = new Map(
  Object.entries({
    evm: 'EVM Compatible',
    bsc: 'BSC',
    heco: 'HECO',
    okex: 'OKEx',
    avax: 'Avalanche',
    FlashLoan: 'Flash Loan',
    HotWallet: 'Hot Wallet',
    RugPull: 'Rug Pull',
    PastExploit: 'Past Exploit',
  }),
);

export const optionLabel = (option: string) =>
  optionLabels.get(option) ?? option.charAt(0).toUpperCase() + option.slice(1);

/** One of a field's options. A known one is respelt as the list has it, however it was typed or labelled. */
export function optionOf(field: OptionField) {
  const known = Object.values(projectOptions).flatMap((options) => options[field]);
  const spellings = new Map(
    known.flatMap((option) => [optionLabel(option), option].map((name) => [fold(name), option])),
  );
  return requiredLine(100).overwrite((given) => spellings.get(fold(given)) ?? given);
}

/** The language options that some files are written in. */
export function languagesIn(files: readonly { language?: string | null }[]): string[] {
  const found = new Set(files.map(({ language }) => (language === 'Go' ? 'Golang' : language)));
  return languages.filter((language) => found.has(language));
}
