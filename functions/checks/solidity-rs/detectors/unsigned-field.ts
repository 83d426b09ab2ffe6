import type { Detector, Issue } from '#functions/engines/solidity/detector.ts';
import type { Analysis } from '#functions/engines/solidity/query/analysis.ts';
import { deepPartsOf } from '#functions/engines/solidity/query/callees.ts';
import { entails } from '#functions/engines/solidity/query/facts.ts';
import { guardOf, isSender } from '#functions/engines/solidity/query/guards.ts';
import { isPublicRun } from '#functions/engines/solidity/query/habits.ts';
import { mintsIn } from '#functions/engines/solidity/query/mints.ts';
import { isArgument } from '#functions/engines/solidity/query/taint.ts';
import { paidBy, pullsIn, tokenTransfersIn } from '#functions/engines/solidity/query/transfers.ts';
import { headOf, siteOf, type Wording } from '#functions/engines/solidity/query/wording.ts';
import { typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import {
  isGlobal,
  isOperation,
  optionsOf,
  same,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';

/** An EIP-712 hash whose type string lists another number of fields than are encoded after it. */
function* mistypedHashes(analysis: Analysis, say: Wording): Iterable<Issue> {
  for (const step of analysis.steps('builtin').filter(({ name }) => name === 'abi.encode')) {
    const [typeHash, ...fields] = step.args;
    const [text] = typeHash && isOperation(typeHash, 'keccak256') ? typeHash.operands : [];
    const [, name, list] =
      (text?.kind === 'constant' &&
        /^(\w+)\((\w[\w[\]]* \w+(?:, ?\w[\w[\]]* \w+)*)\)/.exec(`${text.value}`)) ||
      [];
    const count = list?.split(',').length;
    // A struct with only fixed-size members is encoded as its members are.
    if (!count || fields.some(({ node }) => typeOf(node).startsWith('struct '))) continue;
    const unhashed = fields.find(({ node }) => /^(string|bytes)( |$)|\[\]/.test(typeOf(node)));
    const fault =
      (count !== fields.length && `The type lists ${count} fields, and ${fields.length} are encoded.`) ||
      (unhashed && `${say.code(unhashed)} is encoded as it is, where EIP-712 takes its hash.`) ||
      (list?.includes(', ') && 'The type has a space after a comma, which EIP-712 leaves out.');
    if (fault)
      yield {
        title: `${say.place(step.node)} does not hash \`${name}\` as wallets do`,
        detail: `${fault} A signature that a wallet makes for this type will not verify.`,
        at: [step.node],
      };
  }
}

function* unsignedArguments(analysis: Analysis, say: Wording): Iterable<Issue> {
  for (const step of analysis
    .steps('builtin')
    .filter(({ name, run }) => name === 'ecrecover' && run.isExposed)) {
    const { run, args } = step;
    const covered = deepPartsOf(...args);
    const [digest] = args;
    if (
      !digest ||
      (!isPublicRun(run) && !guardOf(step)?.isRole) ||
      optionsOf(digest).some(isArgument) ||
      covered.some((each) => isGlobal(each, 'msg.data'))
    )
      continue;
    const isWhole = (value: Value) =>
      covered.some((each) => !isArgument(each) && each.operands.some((operand) => same(operand, value)));
    const isSigned = (value: Value): boolean =>
      isWhole(value) || (value.kind === 'operation' && value.operands.slice(0, 1).some(isSigned));
    const isTied = (value: Value) =>
      entails(run.facts, ({ operator, left }) => operator === '==' && same(left, value));
    const transfers = [...paidBy(run), ...tokenTransfersIn(run.steps)].flatMap(({ to, amount, token }) => [
      to,
      amount,
      ...(token ? [token] : []),
    ]);
    const free = [...transfers, ...mintsIn(run).map(({ amount }) => amount)]
      .flatMap(optionsOf)
      .find((each) => isArgument(each) && !isSigned(each) && !isTied(each));
    const isCallersOwn = covered.some(isSender) || pullsIn(run).some(({ from }) => from && isSender(from));
    if (free && !isCallersOwn)
      yield {
        severity: 'major',
        title: `The signature for ${say.entry(run)} does not cover ${say.code(free)}`,
        detail: `${say.path(step)} verifies a signature over ${say.code(digest)}. ${say.code(free)} decides a transfer, and is not part of it.`,
        at: [headOf(run), siteOf(step)],
      };
  }
}

export const unsignedField: Detector = {
  id: 'unsigned-field',
  severity: 'medium',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'signature',
  swc: ['SWC-122'],
  description:
    'A signature vouches only for what is hashed, and only if the signer and the contract hash it alike.',
  exploit:
    'An attacker copies a pending signature and submits it with their own value for the field that it leaves out.',
  recommendation: 'Hash every field that the function acts on, exactly as EIP-712 prescribes.',

  detect: (analysis, say) => [...mistypedHashes(analysis, say), ...unsignedArguments(analysis, say)],
};
