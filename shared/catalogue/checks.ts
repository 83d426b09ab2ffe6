import type { ResultKind } from '#shared/domain/check-result.ts';
import { keysOf } from '#shared/domain/fields.ts';
import type { Confidence } from '#shared/domain/severity.ts';

export interface CheckParameter {
  name: string;
  description: string;
  placeholder: string;
  required: boolean;
}

export interface CheckDefinition {
  name: string;
  description: string;
  stage: 'production' | 'under-development';
  outputs: ResultKind[];
  /** The languages that it analyses. Absent when it takes any. */
  languages?: string[];
  /** Whether it starts by itself when a project's sources change. */
  autorun: boolean;
  /** Whether such a run adds its findings to the project, for triage. */
  autoadd: boolean;
  /** For findings that state none. */
  confidence?: Confidence;
  env: CheckParameter[];
}

const solcVersion: CheckParameter = {
  name: 'SOLC_VERSION',
  description: 'The compiler to prefer, where pragmas allow it. By default the project settings decide.',
  placeholder: '0.8.17',
  required: false,
};

const definitions = {
  'solidity-rs': {
    name: 'Static Analyzer',
    description: "Assay's own Solidity analyzer. It follows control and data flow across functions.",
    stage: 'under-development',
    outputs: ['findings'],
    languages: ['Solidity'],
    autorun: true,
    autoadd: true,
    env: [solcVersion],
  },
  cloc: {
    name: 'CLOC Scan',
    description: 'Code, comment and blank lines, by file and language.',
    stage: 'production',
    outputs: ['cloc'],
    autorun: true,
    autoadd: false,
    env: [],
  },
  slither: {
    name: 'Semantic Analysis Checker',
    description: "Slither's detectors for Solidity. Needs Python, and sets itself up on first use.",
    stage: 'production',
    outputs: ['findings'],
    languages: ['Solidity'],
    autorun: true,
    autoadd: true,
    confidence: 'high',
    env: [solcVersion],
  },
} satisfies Record<string, CheckDefinition>;

export type CheckId = keyof typeof definitions;

/** Every check that Assay can run, in the order that a job runs them. */
export const checks: Record<CheckId, CheckDefinition> = definitions;

export const checkIds = keysOf(checks);

export const isCheckId = (id: string): id is CheckId => Object.hasOwn(checks, id);

/** The checks that start by themselves on code in these languages. */
export const automaticChecks = (languages: readonly string[]) =>
  checkIds.filter((id) => {
    const check = checks[id];
    return check.autorun && (check.languages?.some((language) => languages.includes(language)) ?? true);
  });
