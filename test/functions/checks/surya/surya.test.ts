import { expect, it } from 'vitest';
import { callGraphOf } from '#functions/checks/surya/calls.ts';
import { surya } from '#functions/checks/surya/index.ts';
import { pagesOf } from '#functions/engines/solidity/drawing.ts';
import { Hierarchy } from '#functions/engines/solidity/model/inheritance.ts';
import { Program } from '#functions/engines/solidity/model/program.ts';
import { Diagram } from '#shared/domain/tasks/check-result.ts';
import { compileFiles } from '#test/support/source-folder.ts';

const code = `pragma solidity 0.8.17;
interface Token { function transfer(address to, uint amount) external; }
library Maths { function twice(uint a) internal pure returns (uint) { return 2 * a; } }
abstract contract Base {
  function leave() external { pay(); }
  function pay() internal virtual { payable(msg.sender).transfer(1); }
}
contract Vault is Base {
  Token token;
  function pay() internal override { super.pay(); token.transfer(msg.sender, Maths.twice(1)); }
}`;

let compiling;
const compilation = () => {
  compiling ??= compileFiles({ 'Vault.sol': code });
  return compiling;
};

it('follows overrides and super, marks calls that leave the contract, and leaves arithmetic out', async () => {
  const program = new Program((await compilation()).units[0]);
  const vault = program.contracts.find(({ name }) => name === 'Vault');
  const { graph } = callGraphOf(new Hierarchy(program, vault));
  const nameOf = ({ label, notes = [] }) => [label, ...notes].join(' ');
  const calls = [...graph.values()].flatMap((box) =>
    [...box.arrows].map((to) => `${nameOf(box)} → ${nameOf(graph.get(to))}`),
  );
  expect(calls.sort()).toEqual([
    'leave in Base → pay',
    'pay in Base → address.transfer',
    'pay → Token.transfer',
    'pay → pay in Base',
  ]);
});

it('draws the inheritance, and the calls of each contract that nothing inherits', async () => {
  const { diagrams } = await surya({ compilation, log: () => {} });
  expect(diagrams.map((each) => Diagram.parse(each))).toEqual([
    { title: 'Inheritance', svg: expect.stringMatching(/>Base<.*>Vault<|>Vault<.*>Base</s) },
    { title: 'Calls in Vault', file: 'Vault.sol', svg: expect.stringContaining('>Token.transfer<') },
  ]);
});

it('splits a large graph into pages that each hold all that their roots lead to', () => {
  const roots = Array.from({ length: 9 }, (_, index) => `root${index}`);
  const graph = new Map([
    ...roots.map((id) => [id, { arrows: new Set(['shared']) }]),
    ['shared', { arrows: new Set() }],
  ]);
  const pages = pagesOf(graph, roots, 4).map((page) => [...page.keys()]);
  expect(pages.map((page) => [page.length, page.at(-1)])).toEqual(Array(3).fill([4, 'shared']));
  expect(new Set(pages.flat())).toEqual(new Set(graph.keys()));
});
