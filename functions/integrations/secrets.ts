import type { SecretGroup } from '#shared/contracts/resources.ts';

/** Secrets Manager on AWS. Locally, the secret `NAME` is the variable `ASSAY_NAME`. */
export interface Secrets {
  /** Without surrounding white space. Undefined when it is not set. */
  get(group: SecretGroup, name: string): Promise<string | undefined>;
}
