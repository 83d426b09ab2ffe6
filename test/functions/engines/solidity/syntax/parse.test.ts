import { expect, it } from 'vitest';
import { descendantsOf, findAll, spanOf } from '#functions/engines/solidity/syntax/nodes.ts';
import { outlineOf } from '#functions/engines/solidity/syntax/outline.ts';
import { parseSolidity } from '#functions/engines/solidity/syntax/parse.ts';
import { compileFiles } from '#test/support/source-folder.ts';

// A finding's fingerprint holds the code of its statement, so it must be cut alike whether or not the file compiles.
it('gives statements and expressions the kinds and places that solc gives them', async () => {
  const text = `pragma solidity 0.8.17;
contract A {
  error No(uint a);
  event Seen(uint a);
  mapping(uint => uint[]) m;
  modifier some() { _; }
  function f(uint a, bytes calldata b) public payable some returns (uint c) {
    for (uint i = 0; i < a && !(m[i].length > 1); i++) { if (i == 2) continue; else break; }
    do { c += int(a * m[a][0]) - -int(a) > 0 ? 1 : 2; } while (false);
    (, bytes memory d) = msg.sender.call{value: 1 ether}(b[1:]);
    try this.f({a: 1, b: d}) returns (uint e) { emit Seen(e); } catch { revert No(a); }
    unchecked { delete m[a]; }
    return a > 1 ? 1 : a > 2 ? 2 : A(this).f(3, "x");
  }
}`;
  const placesIn = (root) =>
    findAll('Block', root)
      .flatMap(descendantsOf)
      .filter(({ nodeType }) => !/TypeName$|^(IdentifierPath|ParameterList|TryCatchClause)$/.test(nodeType))
      .map(({ nodeType, src }) => `${nodeType} ${text.slice(spanOf(src).start, spanOf(src).end)}`)
      .sort();
  const { units } = await compileFiles({ 'A.sol': text });
  expect(placesIn(parseSolidity(text).root)).toEqual(placesIn(units[0].sources['A.sol'].ast));
});

it('reads what has left the language since 0.4', () => {
  const { root, hasErrors } = parseSolidity(`contract Old {
    function() payable { throw; }
    function age() constant returns (uint) { var (a, , b) = f(); assembly { top: jump(top) 1 =: a } return 2 years; }
  }`);
  expect(hasErrors).toBe(false);
  expect(root.nodes[0].nodes).toMatchObject([
    { kind: 'fallback', visibility: 'public', body: { statements: [{ nodeType: 'Throw' }] } },
    { name: 'age', stateMutability: 'view' },
  ]);
  expect(findAll('Literal', root)).toMatchObject([{ value: '2', subdenomination: 'years' }]);
});

it.each([';', '}', ')', '"'])('says that a %s is missing, and keeps every declaration', (mark) => {
  const whole =
    'contract A { function f() public { if (x) { g("a"); } }\nfunction h() {} } contract B { function g() {} }';
  const at = whole.indexOf(mark, whole.indexOf('g('));
  const text = whole.slice(0, at) + whole.slice(at + 1);
  expect(parseSolidity(text).hasErrors).toBe(true);
  expect(outlineOf(text).map(({ name }) => name)).toEqual(['A', 'f', 'h', 'B', 'g']);
});

it('outlines what the grammar refuses, and what is nested too deeply to parse', () => {
  const deep = `${'(a['.repeat(2000)}1${'])'.repeat(2000)}`;
  const text = `contract A is B(${deep}) {
    function fallback() public {}
    uint[${deep}] list;
    function f(uint a) m(${deep}) returns (uint) { return ${deep}; }
  }`;
  expect(parseSolidity(text).hasErrors).toBe(true);
  expect(outlineOf(text).map(({ name }) => name)).toEqual(['A', 'fallback', 'list', 'f']);
});

it('keeps the brackets of a head that hold types', () => {
  const text = `struct S { mapping(uint => uint) a; mapping(uint => S[2]) b; function(uint) returns (bool) c; }
    contract A { uint[2] public override(I) d; function e(uint[2] memory p) m(1) returns (S memory r) {} }`;
  const { root, hasErrors } = parseSolidity(text, () => false);
  expect(hasErrors).toBe(false);
  expect(
    findAll('VariableDeclaration', root)
      .map(({ name }) => name)
      .sort(),
  ).toEqual([...'abcdpr']);
});
