import { describe, expect, it } from 'vitest';
import { bytecodeOf } from '#test/support/bytecode.ts';

const names = Array.from({ length: 18 }, (_, index) => `v${index}`);
const deep = `contract Deep { uint s; function f() public view returns (uint) {
  ${names.map((name) => `uint ${name} = s;`).join(' ')} return ${names.join(' + ')}; } }`;

describe('bytecode', () => {
  it.each(['0.4.8', '0.4.11', '0.4.26', '0.8.17'])(
    'has links, selectors and one ABI form with %s',
    async (version) => {
      const view = version.startsWith('0.4') ? 'constant' : 'view';
      const { artifacts, warnings } = await bytecodeOf({
        'node_modules/m/Maths.sol': `pragma solidity ${version};
        library Maths { function twice(uint a) public ${view} returns (uint) { return 2 * a; } }`,
        'A.sol': `pragma solidity ${version}; import "m/Maths.sol";
        contract A { function f(uint a) public ${view} returns (uint) { return Maths.twice(a); } }`,
      });
      const a = artifacts.find(({ name }) => name === 'A');
      expect(warnings).toEqual([]);
      expect(artifacts.map(({ id, isTarget }) => [id, isTarget]).sort()).toEqual([
        ['A.sol:A', true],
        ['node_modules/m/Maths.sol:Maths', false],
      ]);
      expect(a.creation.hex).toMatch(/^[0-9a-f]+$/);
      expect(a.runtime.links).toEqual([
        { library: 'node_modules/m/Maths.sol:Maths', offset: expect.any(Number) },
      ]);
      expect(a.selectors).toEqual({ 'f(uint256)': 'b3de648b' });
      expect(a.abi).toMatchObject([{ type: 'function', stateMutability: 'view' }]);
    },
  );

  it('gives immutables and storage, and leaves out what cannot be deployed', async () => {
    const { artifacts } = await bytecodeOf({
      'A.sol': `pragma solidity 0.8.17; interface I {} abstract contract B { uint8 b; }
        contract A is B { address public immutable owner = msg.sender; bool a; }`,
    });
    expect(artifacts.map(({ name }) => name)).toEqual(['A']);
    expect(Object.values(artifacts[0].immutables)).toEqual([[expect.any(Number)]]);
    expect(artifacts[0].storageLayout.storage).toMatchObject([{ label: 'b' }, { label: 'a', offset: 1 }]);
  });

  it('goes through Yul when the stack is too deep', async () => {
    const { artifacts } = await bytecodeOf({ 'A.sol': `pragma solidity 0.8.17; ${deep}` });
    expect(artifacts).toMatchObject([{ name: 'Deep', settings: { viaIR: true } }]);
  });

  it('names a file that gives no code, and keeps the rest', async () => {
    const { artifacts, warnings } = await bytecodeOf({
      'A.sol': `pragma solidity 0.6.12; ${deep}`,
      'B.sol': 'pragma solidity 0.6.12; contract B {}',
    });
    expect(artifacts.map(({ name }) => name)).toEqual(['B']);
    expect(warnings).toEqual([
      { file: 'A.sol', gap: 'whole', reason: expect.stringContaining('Stack too deep') },
    ]);
  });
});
