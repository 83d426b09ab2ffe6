import { CreateTableCommand, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { CreateClusterCommand, ECSClient, RegisterTaskDefinitionCommand } from '@aws-sdk/client-ecs';
import { CreateBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { CreateSecretCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { SESClient, VerifyEmailIdentityCommand } from '@aws-sdk/client-ses';
import { CreateQueueCommand, SQSClient } from '@aws-sdk/client-sqs';
import { readAssembly } from './assembly.ts';
import { deployment } from './synthesis.ts';

/** Three calls don't justify the EC2 client, which is the SDK's largest. moto routes by the signature's scope. */
async function createInEc2({ endpoint, region }, parameters, idTag) {
  const response = await fetch(endpoint, {
    method: 'POST',
    headers: { authorization: `AWS4-HMAC-SHA256 Credential=testing/20260101/${region}/ec2/aws4_request` },
    body: new URLSearchParams({ Version: '2016-11-15', ...parameters }),
  });
  const xml = await response.text();
  if (!response.ok) throw new Error(xml);
  return new RegExp(`<${idTag}>(.+?)<`).exec(xml)[1];
}

/** Makes in moto what the templates' functions use. Gives what each reference to those resources resolves to. */
export async function provision(assembly, config) {
  const deployed = {};
  const { all } = readAssembly(assembly, deployed);
  const [db, s3, sqs, ecs] = [DynamoDBClient, S3Client, SQSClient, ECSClient].map(
    (Client) => new Client(config),
  );
  const physicalName = (name) => name.toLowerCase().replaceAll('/', '-');

  for (const table of all('DynamoDB::Table')) await db.send(new CreateTableCommand(table));
  for (const { name } of all('S3::Bucket')) {
    deployed[name] = physicalName(name);
    await s3.send(new CreateBucketCommand({ Bucket: deployed[name] }));
  }
  for (const { name, FifoQueue } of all('SQS::Queue')) {
    const queue = FifoQueue
      ? { QueueName: `${physicalName(name)}.fifo`, Attributes: { FifoQueue: 'true' } }
      : { QueueName: physicalName(name) };
    deployed[name] = (await sqs.send(new CreateQueueCommand(queue))).QueueUrl;
  }
  for (const { Name, SecretString = 'generated' } of all('SecretsManager::Secret'))
    await new SecretsManagerClient(config).send(new CreateSecretCommand({ Name, SecretString }));
  await new SESClient(config).send(new VerifyEmailIdentityCommand({ EmailAddress: deployment.mailFrom }));

  const [vpc] = all('EC2::VPC');
  const VpcId = await createInEc2(config, { Action: 'CreateVpc', CidrBlock: vpc.CidrBlock }, 'vpcId');
  for (const { name, CidrBlock } of all('EC2::Subnet')) {
    deployed[name] = await createInEc2(config, { Action: 'CreateSubnet', VpcId, CidrBlock }, 'subnetId');
  }
  for (const { name, GroupDescription } of all('EC2::SecurityGroup')) {
    const group = { Action: 'CreateSecurityGroup', VpcId, GroupName: name, GroupDescription };
    deployed[`${name}.GroupId`] = await createInEc2(config, group, 'groupId');
  }
  for (const { name } of all('ECS::Cluster')) {
    const { cluster } = await ecs.send(new CreateClusterCommand({ clusterName: physicalName(name) }));
    deployed[`${name}.Arn`] = cluster.clusterArn;
  }
  for (const { Family, NetworkMode, Memory, ContainerDefinitions } of all('ECS::TaskDefinition')) {
    const containerDefinitions = ContainerDefinitions.map(({ Name }) => ({
      name: Name,
      image: Name,
      memory: Number(Memory),
    }));
    await ecs.send(
      new RegisterTaskDefinitionCommand({ family: Family, networkMode: NetworkMode, containerDefinitions }),
    );
  }
  return deployed;
}
