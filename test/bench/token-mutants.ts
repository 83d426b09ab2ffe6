import { encodeCall } from '#functions/engines/evm/chain/abi.ts';
import { bytesOfHex, bytesOfWords, hexOf, MAX_WORD, wordAt } from '#functions/engines/evm/chain/bytes.ts';
import { Chain } from '#functions/engines/evm/chain/chain.ts';
import { Random } from '#functions/engines/evm/chain/random.ts';
import { methods, signatures } from '#functions/engines/evm/erc20/standard.ts';
import type { Artifact } from '#functions/engines/solidity/compile/artifact.ts';
import { descendantsOf, findAll, type Node, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';

const OPERATORS = [
  ['+', '-', '*', '/', '%'],
  ['<', '<=', '>', '>=', '==', '!='],
  ['&&', '||'],
  ['=', '+=', '-='],
];

const spanOf = ({ src }: Node) => {
  const [start, length] = src.split(':').map(Number);
  return { start, end: start + length };
};

/** Every single change to the six functions: each operator swapped, each operand replaced, each statement dropped. */
export function mutantsOf(source: string, ast: Node) {
  const mutants = new Map<string, string>();
  const textOf = (node: Node) => source.slice(spanOf(node).start, spanOf(node).end);
  function replace({ start, end }, text: string) {
    const line = source.slice(0, start).split('\n').length;
    const mutant = source.slice(0, start) + text + source.slice(end);
    if (mutant !== source) mutants.set(mutant, `line ${line}: ${mutant.split('\n')[line - 1].trim()}`);
  }

  for (const { name, body, parameters } of findAll('FunctionDefinition', ast)) {
    if (!methods.includes(name)) continue;
    const names = (type: string) =>
      parameters.parameters.filter((each) => typeOf(each) === type).map((each) => each.name);
    const operands = {
      address: [...names('address'), 'msg.sender'],
      uint256: [...names('uint256'), 'uint256(0)', 'uint256(1)'],
      bool: ['true', 'false'],
    };
    const assigned = findAll('Assignment', body).map(({ leftHandSide }) => leftHandSide);
    for (const node of descendantsOf(body)) {
      if (node.nodeType === 'BinaryOperation' || node.nodeType === 'Assignment') {
        const [left, right] = [
          node.leftExpression ?? node.leftHandSide,
          node.rightExpression ?? node.rightHandSide,
        ];
        for (const operator of OPERATORS.find((family) => family.includes(node.operator)) ?? [])
          replace({ start: spanOf(left).end, end: spanOf(right).start }, ` ${operator} `);
        if (node.nodeType === 'BinaryOperation')
          replace(spanOf(node), `${textOf(right)} ${node.operator} ${textOf(left)}`);
      }
      if (/^(Identifier|MemberAccess|IndexAccess|Literal)$/.test(node.nodeType) && !assigned.includes(node))
        for (const operand of operands[typeOf(node)] ?? []) replace(spanOf(node), operand);
      if (/^(Expression|Emit|If)Statement$|^Return$/.test(node.nodeType))
        replace({ ...spanOf(node), end: source.indexOf(';', spanOf(node).end - 1) + 1 }, '{}');
    }
  }
  return [...mutants].map(([code, change]) => ({ code, change }));
}

const ACCOUNTS = [0x1001n, 0x1002n, 0x1003n];
const SEQUENCES = 40;

/**
 * What seeded runs show of a token: results, events and getters. They leave out what the standard leaves open:
 * the zero address, unlimited allowances, and spending one's own tokens through transferFrom.
 */
export function behaviourOf({ creation }: Artifact): string {
  const random = new Random(1);
  const seen: string[] = [];
  const chain = new Chain();
  const { address: to } = chain.create({
    from: ACCOUNTS[0],
    data: Buffer.concat([bytesOfHex(creation.hex), bytesOfWords(1000n)]),
  });
  const deployed = chain.snapshot();
  for (let sequence = 0; sequence < SEQUENCES; sequence++) {
    chain.revert(deployed);
    const call = (from: bigint, method, ...args: bigint[]) => {
      const { ok, output, logs } = chain.call({ from, to, data: encodeCall(signatures[method], ...args) });
      seen.push(
        [ok, ok && hexOf(output), ...logs.flatMap(({ topics, data }) => [...topics, hexOf(data)])].join(),
      );
      return wordAt(output);
    };
    for (let step = 0; step < 12; step++) {
      const [caller, from, other] = [0, 1, 2].map(() => random.pick(ACCOUNTS));
      const known = [
        call(other, 'balanceOf', from),
        call(other, 'balanceOf', caller),
        call(other, 'allowance', from, caller),
      ];
      const near = random.pick([...known, 1n, 7n, 300n]) + random.pick([0n, 0n, 1n, -1n]);
      const amount = BigInt.asUintN(256, near) === MAX_WORD ? MAX_WORD - 1n : BigInt.asUintN(256, near);
      const method = random.pick(
        from === caller ? ['transfer', 'approve'] : ['transfer', 'approve', 'transferFrom', 'transferFrom'],
      );
      call(caller, method, ...(method === 'transferFrom' ? [from] : []), other, amount);
      call(caller, 'totalSupply');
    }
  }
  return seen.join('\n');
}
