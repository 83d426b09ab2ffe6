import { Duration, Size } from 'aws-cdk-lib';
import { PolicyDocument, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, Function as Lambda, RecursiveLoop, Runtime } from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';
import { accept } from './exceptions.ts';
import { allow, type Permissions } from './permissions.ts';
import { ExpiringLogs } from './storage.ts';

/** Lambda shares out CPU by memory. Much less than this makes cold starts slow. */
const DEFAULT_MEMORY_MB = 1024;

export interface GrantedFunctionProps extends Permissions {
  description: string;
  /** The handler's bundle. */
  folder: string;
  timeoutSeconds: number;
  memoryMb?: number;
  diskMb?: number;
  /** It queues its own next step. Lambda would take that for a runaway loop, and drop the 17th. */
  continuesItself?: boolean;
}

/** A Lambda with a role of its own, which may do what it is given and write its own log. */
export class GrantedFunction extends Construct {
  readonly lambda: Lambda;

  constructor(scope: Construct, id: string, props: GrantedFunctionProps) {
    super(scope, id);
    const logGroup = new ExpiringLogs(this, 'Logs');
    const logging = allow(['logs:CreateLogStream', 'logs:PutLogEvents'], [logGroup.logGroupArn]);

    this.lambda = new Lambda(this, 'Function', {
      description: props.description,
      runtime: Runtime.NODEJS_24_X,
      // lib/bundle/native.ts picks the binaries to match.
      architecture: Architecture.X86_64,
      code: Code.fromAsset(props.folder),
      handler: 'index.handler',
      timeout: Duration.seconds(props.timeoutSeconds),
      memorySize: props.memoryMb ?? DEFAULT_MEMORY_MB,
      ephemeralStorageSize: props.diskMb ? Size.mebibytes(props.diskMb) : undefined,
      environment: props.environment,
      recursiveLoop: props.continuesItself ? RecursiveLoop.ALLOW : undefined,
      logGroup,
      role: new Role(this, 'Role', {
        assumedBy: new ServicePrincipal('lambda.amazonaws.com'),
        inlinePolicies: { grants: new PolicyDocument({ statements: [...props.statements, ...logging] }) },
      }),
    });
    accept(
      this,
      'L1',
      'Node 24 is supported until April 2028, and a new runtime is taken up with its own tests',
    );
    accept(
      this,
      'IAM5',
      'Blobs, secrets and tasks are named at run time, so a grant covers a prefix. Indexes go with their table',
    );
  }
}
