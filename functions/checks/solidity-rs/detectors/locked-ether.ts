import type { Detector } from '#functions/engines/solidity/detector.ts';
import { typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import { type Step, succeeds } from '#functions/engines/solidity/trace/step.ts';

const exits = ['call', 'callcode', 'delegatecall', 'create', 'create2', 'selfdestruct'];

function canSendEther(step: Step) {
  if (step.kind === 'assembly') return exits.some((opcode) => step.opcodes.has(opcode));
  if (step.kind === 'builtin') return step.name === 'selfdestruct';
  if (step.kind === 'output')
    return step.node.nodeType === 'FunctionCall' && typeOf(step.node).startsWith('contract ');
  return step.kind === 'call' && (step.ether !== undefined || step.how === 'delegatecall');
}

export const lockedEther: Detector = {
  id: 'locked-ether',
  severity: 'medium',
  confidence: 'high',
  category: 'logical-issue',
  weakness: 'stuck-funds',
  swc: [],
  description: 'Ether can leave a contract only through its own code.',
  exploit: 'A user sends ether to the contract, as it invites them to, and nobody can ever get it out.',
  recommendation: 'Add a way to withdraw the ether, or remove `payable`.',
  needsAllCode: true,

  *detect({ contracts, program }, say) {
    for (const { definition, runs } of contracts) {
      const isBase = program.contracts.some(
        (other) => other.linearizedBaseContracts.indexOf(definition.id) > 0,
      );
      if (
        isBase ||
        definition.abstract ||
        runs.some(({ steps, isPartial }) => isPartial || steps.some(canSendEther))
      )
        continue;
      const [first, ...others] = runs
        .filter(succeeds)
        .flatMap(({ entry }) => (entry?.stateMutability === 'payable' ? entry : []));
      if (!first) continue;
      yield {
        title: `Ether sent to ${say.code(definition)} is locked`,
        detail: `${say.code(definition)} accepts ether in ${say.list([first, ...others].map((entry) => say.code(entry)))}, but none of its functions sends any.`,
        at: [first, ...others],
      };
    }
  },
};
