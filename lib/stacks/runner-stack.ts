import { FlowLogDestination, Peer, Port, SecurityGroup, SubnetType, Vpc } from 'aws-cdk-lib/aws-ec2';
import { Platform } from 'aws-cdk-lib/aws-ecr-assets';
import { Cluster, ContainerImage, FargateTaskDefinition, LogDriver } from 'aws-cdk-lib/aws-ecs';
import type { Construct } from 'constructs';
import { accept } from '#lib/constructs/exceptions.ts';
import { Part, type Target } from '#lib/constructs/part.ts';
import { allow, type Permissions } from '#lib/constructs/permissions.ts';
import { ExpiringLogs } from '#lib/constructs/storage.ts';
import { type LauncherEnvironment, RUNNER_CONTAINER } from '#shared/contracts/environment.ts';

interface RunnerStackProps {
  apiUrl: string;
  /** Where `stageRunnerImage` wrote. */
  image: string;
}

/** Where checks run on clients' untrusted code: a network of their own, and no rights. */
export class RunnerStack extends Part {
  readonly clusterArn: string;
  /** What `launch:runner` grants. */
  readonly launcher: Permissions;

  constructor(scope: Construct, target: Target, { apiUrl, image }: RunnerStackProps) {
    super(scope, 'runner', target);
    const vpc = new Vpc(this, 'Vpc', {
      maxAzs: 2,
      natGateways: 0,
      subnetConfiguration: [{ name: 'runners', subnetType: SubnetType.PUBLIC, mapPublicIpOnLaunch: false }],
    });
    vpc.addFlowLog('Flows', {
      destination: FlowLogDestination.toCloudWatchLogs(new ExpiringLogs(this, 'FlowLogs')),
    });
    const securityGroup = new SecurityGroup(this, 'SecurityGroup', { vpc, allowAllOutbound: false });
    securityGroup.addEgressRule(Peer.anyIpv4(), Port.HTTPS, 'The API, signed URLs and package registries');
    const cluster = new Cluster(this, 'Cluster', { vpc });
    accept(cluster, 'ECS4', 'Each job records its own times and failures, and there is no service to watch');
    this.clusterArn = cluster.clusterArn;

    // Launches name the family, because a revision's ARN changes with each image and an export in use can't.
    const family = `assay-${target.stage}-runner`;
    // Any process in the task can get its role's credentials, so nothing may ever be granted to that role.
    const task = new FargateTaskDefinition(this, 'Task', { family, cpu: 2048, memoryLimitMiB: 8192 });
    task.addContainer(RUNNER_CONTAINER, {
      image: ContainerImage.fromAsset(image, { platform: Platform.LINUX_AMD64 }),
      logging: LogDriver.awsLogs({ logGroup: new ExpiringLogs(this, 'Logs'), streamPrefix: 'job' }),
    });
    accept(task.obtainExecutionRole(), 'IAM5', 'ecr:GetAuthorizationToken takes no resource');

    const anyOf = (resource: string, resourceName: string) => [
      this.formatArn({ service: 'ecs', resource, resourceName }),
    ];
    const inCluster = { ArnEquals: { 'ecs:cluster': this.clusterArn } };
    this.launcher = {
      statements: [
        ...allow(['ecs:RunTask'], anyOf('task-definition', `${family}:*`), inCluster),
        ...allow(['ecs:DescribeTasks', 'ecs:StopTask'], anyOf('task', '*'), inCluster),
        ...allow(['iam:PassRole'], [task.taskRole.roleArn, task.obtainExecutionRole().roleArn], {
          StringEquals: { 'iam:PassedToService': 'ecs-tasks.amazonaws.com' },
        }),
      ],
      environment: {
        ASSAY_API_URL: apiUrl,
        ASSAY_RUNNER_CLUSTER: this.clusterArn,
        ASSAY_RUNNER_FAMILY: family,
        ASSAY_RUNNER_SUBNETS: vpc.publicSubnets.map(({ subnetId }) => subnetId).join(','),
        ASSAY_RUNNER_SECURITY_GROUP: securityGroup.securityGroupId,
      } satisfies LauncherEnvironment,
    };
  }
}
