import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { Stage } from '#shared/contracts/environment.ts';
import { email } from '#shared/domain/common/fields.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';

const issuer = z
  .url({ protocol: /^https$/ })
  .refine((url) => !url.includes('/.well-known/'), 'Give the issuer, without /.well-known/…');

const SignIn = z.discriminatedUnion('provider', [
  /** Cognito's own passwords, with a second factor. People are invited from its console. */
  z.strictObject({ provider: z.literal('cognito') }),
  z.strictObject({ provider: z.literal('google'), clientId: z.string().min(1) }),
  z.strictObject({ provider: z.literal('oidc'), clientId: z.string().min(1), issuer }),
]);

const Settings = z
  .strictObject({
    account: z.string('Give the account id, in quotes').regex(/^\d{12}$/, 'An account id has 12 digits'),
    region: z.string().regex(/^[a-z]{2}-[a-z]+-\d$/, 'Not a region, such as eu-west-1'),
    /** Their domain becomes the company's. */
    firstAdmin: email,
    /** On a domain that SES has verified. */
    mailFrom: email,
    alarmsTo: email,
    signIn: SignIn,
    domain: z
      .strictObject({
        name: z.string().toLowerCase().regex(z.regexes.domain, 'Not a domain, such as assay.example.com'),
        certificateArn: z
          .string()
          .regex(/^arn:aws:acm:us-east-1:/, 'CloudFront takes only a certificate in us-east-1'),
      })
      .optional(),
  })
  .refine(({ account, domain }) => !domain || domain.certificateArn.includes(`:${account}:`), {
    path: ['domain', 'certificateArn'],
    error: "The certificate must be in the stage's own account",
  });

/** The stage is part of the sign-in page's address. */
const DeployableStage = Stage.refine(
  (stage) => !/aws|amazon|cognito/.test(stage),
  'Cognito refuses a name that contains "aws", "amazon" or "cognito"',
);

/** All that one stage's stacks are made from. */
export type Deployment = z.infer<typeof Settings> & { stage: string };

/** One stage's entry in the configuration file. */
export function readDeployment(file: string, stage: string): Deployment {
  const { error: badStage } = DeployableStage.safeParse(stage);
  if (badStage) throw new Error(`"${stage}" can't be the stage. ${badStage.issues[0]?.message}.`);
  if (!existsSync(file)) throw new Error(`There is no ${file}. Start from a copy of deployment.example.json`);
  let stages: Record<string, unknown>;
  try {
    stages = z
      .record(z.string(), z.unknown())
      .parse(JSON.parse(new TextDecoder().decode(readFileSync(file))));
  } catch (error) {
    throw new Error(`${file} is not a JSON object: ${messageOf(error)}`);
  }
  if (!Object.hasOwn(stages, stage))
    throw new Error(`${file} has no stage "${stage}". It has: ${Object.keys(stages).join(', ')}`);
  const { data, error } = Settings.safeParse(stages[stage], {
    error: ({ input }) => (input === undefined ? 'Required' : undefined),
  });
  if (error) throw new Error(`The stage "${stage}" in ${file} is not valid.\n${z.prettifyError(error)}`);
  return { ...data, stage };
}
