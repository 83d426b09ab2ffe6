import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { AttributeType, BillingMode, StreamViewType, Table } from 'aws-cdk-lib/aws-dynamodb';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { BlockPublicAccess, Bucket, BucketEncryption, type BucketProps } from 'aws-cdk-lib/aws-s3';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import { MAX_RECEIVES } from '#shared/contracts/messages.ts';
import { tableIndexes, tableKey } from '#shared/contracts/resources.ts';
import { accept } from './exceptions.ts';

const keySchema = ({ partition, sort }: { partition: string; sort: string }) => ({
  partitionKey: { name: partition, type: AttributeType.STRING },
  sortKey: { name: sort, type: AttributeType.STRING },
});

/** A table with the store's keys and indexes. It can be restored to any second, and outlives its stack. */
export class ProtectedTable extends Table {
  constructor(scope: Construct, id: string, tableName: string, isStreamed = false) {
    super(scope, id, {
      tableName,
      ...keySchema(tableKey),
      // Keys alone, so that a stream holds nothing of what a purge removes.
      stream: isStreamed ? StreamViewType.KEYS_ONLY : undefined,
      billingMode: BillingMode.PAY_PER_REQUEST,
      pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
      deletionProtection: true,
      removalPolicy: RemovalPolicy.RETAIN,
    });
    for (const [indexName, key] of Object.entries(tableIndexes)) {
      this.addGlobalSecondaryIndex({ indexName, ...keySchema(key) });
    }
  }
}

/** An encrypted bucket that is never public, takes only TLS, and outlives its stack. */
export class PrivateBucket extends Bucket {
  constructor(
    scope: Construct,
    id: string,
    props?: Pick<BucketProps, 'cors' | 'lifecycleRules' | 'versioned'>,
  ) {
    super(scope, id, {
      ...props,
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      encryption: BucketEncryption.S3_MANAGED,
      enforceSSL: true,
      removalPolicy: RemovalPolicy.RETAIN,
    });
    accept(this, 'S1', 'Only functions, and URLs that they sign, reach it. The gateway logs those calls');
  }
}

const queueDefaults = {
  encryption: QueueEncryption.SQS_MANAGED,
  enforceSSL: true,
  retentionPeriod: Duration.days(14),
};

/** A queue with dead letters, for a consumer that runs for at most `workSeconds`. */
export class WorkQueue extends Queue {
  readonly deadLetters: Queue;

  constructor(scope: Construct, id: string, workSeconds: number, isFifo = false) {
    // CloudFormation fails on `FifoQueue: false`.
    const settings = { ...queueDefaults, fifo: isFifo || undefined };
    const deadLetters = new Queue(scope, `${id}-dead`, settings);
    super(scope, id, {
      ...settings,
      // The margin leaves Lambda time to retry a throttled call. AWS advises six times the work, but the
      // message of a worker that has crashed waits all of this out, while someone waits for their upload.
      visibilityTimeout: Duration.seconds(workSeconds + Math.min(5 * workSeconds, 180)),
      deadLetterQueue: { queue: deadLetters, maxReceiveCount: MAX_RECEIVES },
    });
    this.deadLetters = deadLetters;
  }
}

/** Logs that expire, and go with their stack. */
export class ExpiringLogs extends LogGroup {
  constructor(scope: Construct, id: string) {
    super(scope, id, { retention: RetentionDays.THREE_MONTHS, removalPolicy: RemovalPolicy.DESTROY });
  }
}
