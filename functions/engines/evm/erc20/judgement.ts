import { existence, supplyAtDeployment } from './deployment.ts';
import { properties } from './properties/index.ts';
import type { Proof } from './prove.ts';
import type { Evidence } from './refute.ts';
import { type Method, methods } from './standard.ts';

export type Judgement = (Proof | ({ verdict: 'invalid' } & Evidence)) & {
  quirk?: Evidence & { note: string };
};

export interface Claim {
  method: Method;
  name: string;
  statement: string;
}

/** Everything that gets a verdict, in the order to show it. */
export const claims: Claim[] = methods.flatMap((method) => [
  existence(method),
  ...[...properties, supplyAtDeployment].filter((property) => property.method === method),
]);
