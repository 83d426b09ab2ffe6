import { Validations } from 'aws-cdk-lib';
import type { IConstruct } from 'constructs';

/** Lets `scope`, and all in it, break one of cdk-nag's AWS Solutions rules. Any other breach stops synthesis. */
export const accept = (scope: IConstruct, rule: string, reason: string) =>
  Validations.of(scope).acknowledge({ id: `AwsSolutions-${rule}`, reason });
