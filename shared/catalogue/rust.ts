import type { CheckDefinition, CheckDefinitions } from './definition.ts';

const cargoCheck = {
  category: 'static-analysis',
  stage: 'under-development',
  outputs: ['findings'],
  languages: ['Rust'],
  pace: 'slow',
  buildsCode: true,
  env: [],
} satisfies Partial<CheckDefinition>;

export const rustChecks = {
  clippy: {
    ...cargoCheck,
    name: 'Rust Linters',
    tool: 'Clippy',
    description:
      "Clippy's lints, with those on overflow, casts and panics for Solana and CosmWasm contracts.",
    autorun: true,
    autoadd: false,
    confidence: 'certain',
  },
  'rust-builder': {
    ...cargoCheck,
    name: 'Rust Builder',
    tool: 'Cargo',
    description: "Builds the crates in a sandbox, and reports the compiler's errors and warnings.",
    autorun: false,
    autoadd: false,
    confidence: 'high',
  },
} satisfies CheckDefinitions;
