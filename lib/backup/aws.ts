import { awsHost } from '#functions/integrations/aws-host.ts';
import { firstAdminIn } from '#functions/services/installation/set-up.ts';
import { scanRows } from '#functions/store/whole-tables.ts';
import { STAGE_VARIABLE, Stage } from '#shared/contracts/environment.ts';
import { RESOURCE_NAMES } from '#shared/contracts/resources.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import type { Installation } from './installation.ts';

/** A deployed stage, reached with this shell's AWS credentials and region. */
export async function openStage(stage: string): Promise<Installation> {
  const { error } = Stage.safeParse(stage);
  if (error) throw new Error(`"${stage}" can't be the stage. ${error.issues[0]?.message}.`);
  process.env[STAGE_VARIABLE] = stage;
  const host = awsHost();
  const variables = await host.secrets.get('operator', RESOURCE_NAMES).catch((error: unknown) => {
    throw new Error(
      `AWS could not be asked: ${messageOf(error)}. Check AWS_REGION and this shell's credentials`,
    );
  });
  if (!variables) throw new Error(`The stage "${stage}" is not deployed in this AWS account and region`);
  Object.assign(process.env, JSON.parse(variables));
  return {
    name: `The stage "${stage}"`,
    host,
    firstAdmin: firstAdminIn(process.env),
    rows: (table) => scanRows(host, table),
    close: async () => {},
  };
}
