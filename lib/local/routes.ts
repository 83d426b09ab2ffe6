import { type Endpoint, routeSegments, routesOf } from '#shared/contracts/endpoint.ts';

export interface Match {
  contract: Endpoint;
  /** By the gateway's names for them. */
  pathParameters: Record<string, string>;
}

/** Sorts routes as the gateway prefers them: full matches before greedy ones, and fixed segments before variables. */
function precedenceOf(contract: Endpoint): string {
  const kinds = routeSegments(contract).map((part) => (typeof part === 'string' ? 0 : part.greedy ? 2 : 1));
  return [kinds.includes(2) ? 1 : 0, ...kinds].join('');
}

function parametersOf(contract: Endpoint, given: string[]): Match['pathParameters'] | undefined {
  const parts = routeSegments(contract);
  const parameters: Match['pathParameters'] = {};
  for (const [position, part] of parts.entries()) {
    const value = given[position];
    if (!value || (typeof part === 'string' && part !== value)) return undefined;
    if (typeof part === 'string') continue;
    if (part.greedy) return { ...parameters, [part.gatewayName]: given.slice(position).join('/') };
    parameters[part.gatewayName] = value;
  }
  return given.length === parts.length ? parameters : undefined;
}

/** Finds the endpoint for a method and a decoded path. */
export function routerFor(contracts: readonly Endpoint[]) {
  const ordered = contracts
    .flatMap(routesOf)
    .toSorted((a, b) => precedenceOf(a).localeCompare(precedenceOf(b)));
  return (method: string, path: string): Match | undefined => {
    const given = path.split('/').slice(1);
    for (const contract of ordered) {
      const pathParameters = contract.method === method && parametersOf(contract, given);
      if (pathParameters) return { contract, pathParameters };
    }
    return undefined;
  };
}
