import { CfnOutput, Duration, RemovalPolicy, SecretValue } from 'aws-cdk-lib';
import {
  AccountRecovery,
  CfnManagedLoginBranding,
  CfnUserPoolUser,
  FeaturePlan,
  type IUserPoolIdentityProvider,
  ManagedLoginVersion,
  Mfa,
  OAuthScope,
  ProviderAttribute,
  UserPool,
  UserPoolClientIdentityProvider,
  UserPoolIdentityProviderGoogle,
  UserPoolIdentityProviderOidc,
} from 'aws-cdk-lib/aws-cognito';
import type { Construct } from 'constructs';
import { accept } from '#lib/constructs/exceptions.ts';
import { Part } from '#lib/constructs/part.ts';
import type { OidcClient } from '#shared/contracts/environment.ts';
import { secretId } from '#shared/contracts/resources.ts';
import type { Deployment } from './deployment.ts';

const scopes = ['openid', 'email', 'profile'];

/** Without `emailVerified`, Cognito would call every federated address unverified, and Assay refuse it. */
const attributeMapping = {
  email: ProviderAttribute.other('email'),
  emailVerified: ProviderAttribute.other('email_verified'),
  fullname: ProviderAttribute.other('name'),
};

function federate(userPool: UserPool, { stage, signIn }: Deployment): IUserPoolIdentityProvider | undefined {
  if (signIn.provider === 'cognito') return undefined;
  const secret = SecretValue.secretsManager(secretId(stage, 'operator', 'PROVIDER_SECRET'));
  const common = { userPool, clientId: signIn.clientId, scopes, attributeMapping };
  if (signIn.provider === 'google')
    return new UserPoolIdentityProviderGoogle(userPool, 'Google', { ...common, clientSecretValue: secret });
  return new UserPoolIdentityProviderOidc(userPool, 'Oidc', {
    ...common,
    name: 'Company',
    issuerUrl: signIn.issuer,
    // The template holds only a reference, which CloudFormation resolves.
    clientSecret: secret.unsafeUnwrap(),
  });
}

/** Cognito says who someone is. Whether they are staff is Assay's to judge, by the company's domains. */
export class SignInStack extends Part {
  readonly oidc: OidcClient;

  constructor(scope: Construct, deployment: Deployment, origin: string) {
    super(scope, 'sign-in', deployment);
    const pool = new UserPool(this, 'Pool', {
      selfSignUpEnabled: false,
      signInAliases: { email: true },
      signInCaseSensitive: false,
      // Someone who changes their address keeps the old one until they have proved the new.
      autoVerify: { email: true },
      keepOriginal: { email: true },
      mfa: Mfa.REQUIRED,
      mfaSecondFactor: { otp: true, sms: false },
      passwordPolicy: {
        minLength: 12,
        requireDigits: true,
        requireLowercase: true,
        requireUppercase: true,
        requireSymbols: true,
      },
      accountRecovery: AccountRecovery.EMAIL_ONLY,
      featurePlan: FeaturePlan.ESSENTIALS,
      deletionProtection: true,
      removalPolicy: RemovalPolicy.RETAIN,
    });
    accept(pool, 'COG8', 'Threat protection needs the Plus plan. Passwords need a second factor, or are off');
    const domain = pool.addDomain('Domain', {
      // A prefix is unique in its region.
      cognitoDomain: { domainPrefix: `assay-${deployment.stage}-${deployment.account}` },
      // The classic page ignores `prompt=login`, and would sign the last person in again.
      managedLoginVersion: ManagedLoginVersion.NEWER_MANAGED_LOGIN,
    });

    const provider = federate(pool, deployment);
    const client = pool.addClient('Web', {
      authFlows: {},
      oAuth: {
        flows: { authorizationCodeGrant: true },
        scopes: [OAuthScope.OPENID, OAuthScope.EMAIL, OAuthScope.PROFILE],
        callbackUrls: [`${origin}/signin`],
      },
      supportedIdentityProviders: [
        provider
          ? UserPoolClientIdentityProvider.custom(provider.providerName)
          : UserPoolClientIdentityProvider.COGNITO,
      ],
      preventUserExistenceErrors: true,
      // Assay reads the ID token once, and keeps none.
      idTokenValidity: Duration.minutes(5),
      accessTokenValidity: Duration.minutes(5),
      refreshTokenValidity: Duration.hours(1),
    });

    new CfnManagedLoginBranding(this, 'Look', {
      userPoolId: pool.userPoolId,
      clientId: client.userPoolClientId,
      useCognitoProvidedValues: true,
    });

    if (provider) {
      new CfnOutput(this, 'ProviderRedirectUri', { value: `${domain.baseUrl()}/oauth2/idpresponse` });
    } else {
      new CfnUserPoolUser(this, 'FirstAdmin', {
        userPoolId: pool.userPoolId,
        username: deployment.firstAdmin,
        desiredDeliveryMediums: ['EMAIL'],
        userAttributes: [
          { name: 'email', value: deployment.firstAdmin },
          { name: 'email_verified', value: 'true' },
        ],
      }).applyRemovalPolicy(RemovalPolicy.RETAIN);
    }
    this.oidc = { issuer: pool.userPoolProviderUrl, clientId: client.userPoolClientId };
  }
}
