import type { Graph, Tone } from '#functions/engines/solidity/drawing.ts';
import { caveatsOn, confidenceIn, locationOf } from '#functions/engines/solidity/findings.ts';
import type { Hit } from '#functions/engines/solidity/model/locations.ts';
import { Wording } from '#functions/engines/solidity/query/wording.ts';
import type { Node } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import { type Run, type Step, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import type { ToolFinding } from '#shared/domain/tasks/check-result.ts';
import { type Power, powers, powersIn } from './powers.ts';
import { fixedHolderOf, type Role } from './roles.ts';

const RULE = 'privileged-role';
/** Keeps a diagram legible, and within a finding's size. */
const FUNCTIONS_DRAWN = 40;
const VARIABLES_NAMED = 3;

const order = keysOf(powers);
const isGrave = (power: Power) => order.indexOf(power) <= order.indexOf('pause');
const plain = (markdown: string) => markdown.replaceAll('`', '');

/** One power, as one function gives it. */
interface Grant {
  power: Power;
  run: Run;
  steps: Step[];
}

export const grantsOf = (role: Role, all: Role[]): Grant[] =>
  [...role.steps]
    .flatMap(([run, steps]) =>
      [...powersIn(steps, all)].map(([power, used]) => ({ power, run, steps: used })),
    )
    .sort((a, b) => order.indexOf(a.power) - order.indexOf(b.power));

export function graphOf(role: Role, contract: Contract, grants: Grant[]): Graph {
  const say = new Wording(contract.program);
  const runs = [...new Set(grants.map(({ run }) => run))];
  const drawn = runs.slice(0, FUNCTIONS_DRAWN);
  const arrows = new Set([...drawn.map((_, index) => `function ${index}`), 'more']);
  const graph: Graph = new Map([
    ['role', { label: role.name, notes: [`in ${contract.definition.name}`], tone: 'blue', arrows }],
  ]);
  for (const [index, run] of drawn.entries()) {
    const own = grants.filter((grant) => grant.run === run).map(({ power }) => power);
    graph.set(`function ${index}`, { label: plain(say.entry(run)), tone: 'white', arrows: new Set(own) });
    for (const power of own) {
      const tone: Tone = isGrave(power) ? 'red' : 'amber';
      graph.set(power, { label: powers[power], tone, arrows: new Set() });
    }
  }
  if (runs.length > drawn.length)
    graph.set('more', { label: `and ${runs.length - drawn.length} more`, tone: 'grey', arrows: new Set() });
  return graph;
}

function describe({ run, steps }: Grant, say: Wording) {
  const written = [...new Set(stepsOf('write', steps).map(({ slot }) => say.variable(slot)))];
  const named = written.length > VARIABLES_NAMED ? [...written.slice(0, VARIABLES_NAMED), 'more'] : written;
  return written.length > 0 ? `${say.entry(run)}, which changes ${say.list(named)}` : say.entry(run);
}

export function findingFor(
  role: Role,
  contract: Contract,
  grants: Grant[],
  fingerprint: (hit: Hit) => string,
): ToolFinding {
  const { program, definition } = contract;
  const say = new Wording(program);
  const held = [...new Set(grants.map(({ power }) => power))];
  const lines = held.map((power) => {
    const means = grants.filter((grant) => grant.power === power).map((grant) => describe(grant, say));
    return `- **${powers[power]}:** ${[...new Set(means)].join('; ')}`;
  });
  const entries = [...new Set(grants.flatMap(({ run }): Node[] => (run.entry ? [run.entry] : [])))];
  const own = entries.filter((entry) => program.fileOf(entry).isTarget);
  const summary = say.list(held.slice(0, 3).map((power) => powers[power].toLowerCase()));
  const holder = fixedHolderOf(role, contract);
  const finding: ToolFinding = {
    rule: RULE,
    title: `Centralization risk: \`${role.name}\` in ${say.code(definition)}`,
    severity: 'major',
    confidence: confidenceIn(program, 'high'),
    category: ['privilege'],
    weakness: 'centralization',
    swc: [],
    description: [
      `In ${say.code(definition)}, the role \`${role.name}\` can:`,
      lines.join('\n'),
      ...caveatsOn(program),
    ].join('\n\n'),
    impact: `Whoever holds the role, or steals its key, can ${summary} without users’ consent.`,
    recommendation: held.some(isGrave)
      ? 'Give the role to a multi-signature wallet behind a timelock, so that users can see a change coming and leave. Bound what it can set, and remove the powers that are not needed.'
      : 'Give the role to a multi-signature wallet, bound what it can set, and tell users who holds it.',
    locations: (own.length > 0 ? own : [definition]).map((node) => locationOf(program, node)),
    fingerprint: fingerprint({
      rule: RULE,
      path: program.fileOf(definition).path,
      scope: definition.name,
      code: role.name,
    }),
  };
  // A wallet or a timelock only stands in for the people who control it.
  if (!holder || /timelock|multisig|safe|govern|wallet/i.test(holder)) return finding;
  // No key can be stolen from a contract, and no wallet can take its place.
  return {
    ...finding,
    title: `\`${role.name}\` in ${say.code(definition)} is the contract \`${holder}\``,
    severity: 'info',
    weakness: 'access-control',
    impact: `The role is fixed at deployment. Whoever can make \`${holder}\` call these functions can ${summary}.`,
    recommendation: `Check that the deployment gives the role to \`${holder}\`, and who can make that contract use it.`,
  };
}
