import { numberOf } from '#functions/engines/evm/chain/bytes.ts';
import type { Deployment } from '#functions/engines/evm/chain/deploy.ts';
import type { Environment } from '#functions/engines/evm/symbolic/machine.ts';
import { anyStorage, placeOf } from '#functions/engines/evm/symbolic/slots.ts';
import type { Query } from '#functions/engines/evm/symbolic/smt.ts';
import type { Answer, Solver } from '#functions/engines/evm/symbolic/solver.ts';
import { constant, subterms, type Term, unknown } from '#functions/engines/evm/symbolic/term.ts';
import { ask, type Shape } from './observation.ts';
import type { Limits } from './properties/property.ts';
import { Sandbox } from './sandbox.ts';
import { methodsOf } from './standard.ts';
import { SymbolicWorld } from './symbolic-world.ts';

const QUERY_MS = 3000;

/** A deployed token, and what every stage of its verification shares. */
export interface Subject extends Shape, Limits {
  sandbox: Sandbox;
  /** Any block, any accounts, and any values for the immutables that the constructor's arguments may set. */
  environment: Environment;
  solve(query: Query, timeLimitMs?: number): Promise<Answer>;
  isLate(): boolean;
}

/** The slots whose contents a value is computed from, leaving out those that only choose between values. */
export const slotsBehind = (value: Term) =>
  subterms([value], ({ op, args }) =>
    op === 'stored' ? [] : op === 'choice' ? args.slice(1) : args,
  ).flatMap(({ op, args }) => (op === 'stored' ? args : []));

function environmentOf({ artifact, chain, address, setUp }: Deployment, deadline: number): Environment {
  const code = chain.codeAt(address);
  const libraries = artifact.runtime.links.map(({ offset }) => numberOf(code.subarray(offset, offset + 20)));
  const takesArguments = (setUp[0]?.args.length ?? 0) > 0;
  const immutables = Object.entries(takesArguments ? artifact.immutables : {}).flatMap(([id, offsets]) =>
    offsets.map((offset) => [offset, unknown(`immutable ${id}`)] as const),
  );
  return {
    address,
    code: new Map([address, ...libraries].map((at) => [at, chain.codeAt(at)])),
    immutables: new Map(immutables),
    fact: unknown,
    deadline,
  };
}

export function subjectOf(deployment: Deployment, solver: Solver, deadline: number): Subject {
  const environment = environmentOf(deployment, deadline);
  const world = new SymbolicWorld(environment, anyStorage);
  return {
    sandbox: new Sandbox(deployment),
    environment,
    token: constant(deployment.address),
    has: methodsOf(deployment.artifact),
    supplySlots: slotsBehind(ask(world, 'totalSupply')).filter((slot) => !placeOf(slot)),
    unlimited: constant(ask(world, 'allowance', unknown('owner', 160), unknown('spender', 160)).max),
    solve: (query, timeLimitMs = QUERY_MS) => solver.ask(query, timeLimitMs, deadline),
    isLate: () => Date.now() > deadline,
  };
}
