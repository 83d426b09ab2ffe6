import type { CheckDefinition, CheckParameter } from './definition.ts';
import { solcVersions } from './solc-versions.ts';

/** The compiler that the project's settings and pragmas call for. */
export const AUTO = 'auto';

export const solcVersion: CheckParameter = {
  name: 'SOLC_VERSION',
  description: `The compiler to prefer, where pragmas allow it. With "${AUTO}", the project's settings decide.`,
  placeholder: AUTO,
  required: false,
  choices: { as: 'dropdown', options: [AUTO, ...solcVersions] },
  // A compiler that is newer than the list is still fetched.
  problem: (value) =>
    value === AUTO || /^v?\d+\.\d+\.\d+(\+[\w.]+)?$/.test(value)
      ? undefined
      : `SOLC_VERSION must be a version such as 0.8.17, not "${value}"`,
};

export const requiredSolcVersion: CheckParameter = { ...solcVersion, required: true, unattended: AUTO };

/** Its default is the first source's prefix, which `readParameters` is told. */
export const projectDir: CheckParameter = {
  name: 'PROJECT_DIR',
  description: "The project's folder in the source.",
  placeholder: '.',
  required: true,
  isPath: true,
};

export const contractsDir: CheckParameter = {
  name: 'CONTRACTS_DIR',
  description:
    'The folder to analyse, from PROJECT_DIR. Where there is no ./contracts, all of it is analysed.',
  placeholder: './contracts',
  required: true,
  default: './contracts',
  unattended: '.',
  isPath: true,
};

/** The runner applies these two, so a check that lists them is simply given fewer files. */
export const folders = [projectDir, contractsDir];

export const contractName: CheckParameter = {
  name: 'CONTRACT',
  description: 'Only this contract. By default, all of them.',
  placeholder: 'Vault',
  required: false,
  requiredWith: 'FUNCTION',
};

export const functionName: CheckParameter = {
  name: 'FUNCTION',
  description: 'Only this function of CONTRACT.',
  placeholder: 'withdraw',
  required: false,
};

/** An optional count, such as a number of runs. `usual` is what the check takes without it. */
export const wholeNumber = (
  name: string,
  description: string,
  { usual, min = 1, max }: { usual: number; min?: number; max: number },
): CheckParameter => ({
  name,
  description,
  placeholder: String(usual),
  required: false,
  problem: (value) =>
    /^\d+$/.test(value) && Number(value) >= min && Number(value) <= max
      ? undefined
      : `${name} must be a whole number from ${min} to ${max.toLocaleString('en-US')}`,
});

const USUAL = { seconds: 1800, megabytes: 3072 };

/** Every check takes these. The runner applies them. */
export const limitParameters = [
  wholeNumber('TIME_LIMIT', 'Seconds for each check on each source.', { usual: USUAL.seconds, max: 7200 }),
  wholeNumber('MEMORY_LIMIT', 'Megabytes of heap for each check.', {
    usual: USUAL.megabytes,
    min: 16,
    max: 6144,
  }),
];

export const limitsOf = ({ minutes }: Pick<CheckDefinition, 'minutes'>, env: Record<string, string>) => ({
  seconds: Number(env.TIME_LIMIT ?? (minutes ? minutes * 60 : USUAL.seconds)),
  megabytes: Number(env.MEMORY_LIMIT ?? USUAL.megabytes),
});
