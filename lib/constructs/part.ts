import { Fn, Stack, type StackProps } from 'aws-cdk-lib';
import type { Construct } from 'constructs';

export interface Target {
  stage: string;
  account: string;
  region: string;
}

/** One of a stage's stacks. It names its account, so credentials for another can't deploy it. */
export class Part extends Stack {
  constructor(scope: Construct, part: string, { stage, account, region }: Target, props?: StackProps) {
    super(scope, `assay-${stage}-${part}`, { ...props, env: { account, region } });
  }

  /** Left to CloudFormation, or synthesis would need credentials to look them up. */
  override get availabilityZones(): string[] {
    return [0, 1].map((index) => Fn.select(index, Fn.getAzs()));
  }
}
