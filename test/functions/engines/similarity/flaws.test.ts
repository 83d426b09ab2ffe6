import { expect, test } from 'vitest';
import { compiledContracts } from '#functions/engines/similarity/compiled/compiled-contracts.ts';
import { madeConcrete } from '#functions/engines/similarity/compiled/concrete.ts';
import { flawsAmong, flawsOf } from '#functions/engines/similarity/flaws.ts';
import { printed } from '#functions/engines/similarity/rank.ts';
import { inputOf } from '#test/support/bytecode.ts';
import { forkOf } from '#test/support/forks.ts';
import { fixedStaking, lottery, staking } from '#test/support/similar-code.ts';

const lock = 'bool busy; modifier locked() { require(!busy); busy = true; _; busy = false; }';

const abstractToken = `pragma solidity 0.8.17;
abstract contract Named { uint8 immutable places; constructor(string memory name, uint8 given) { places = given; } }
abstract contract Token is Named {
    function uri() public view virtual returns (string memory);
    function unit() external view returns (uint256) { return 10 ** places; }
}`;

test('tells a flaw from its fixes, in bytecode', async () => {
  const input = await inputOf({
    'Hacked.sol': staking,
    'Fork.sol': forkOf(staking).replace('mapping', 'uint256 another; mapping'),
    'Extended.sol': staking.replace('total -= owed;', 'total -= owed; since[msg.sender] = 0;'),
    'Reordered.sol': fixedStaking,
    'Locked.sol': staking.replace(
      'function unstake() external',
      `${lock} function unstake() external locked`,
    ),
    'Rescaled.sol': staking.replace('/ 1000', '/ 10000'),
    'Subtracts.sol': staking.replace('stakes[msg.sender] + (', 'stakes[msg.sender] - ('),
    'Lottery.sol': lottery,
    ...Object.fromEntries(madeConcrete(new Map([['Token.sol', abstractToken]]))),
  });
  const contracts = compiledContracts(await input.compilation(), await input.bytecode(), () => true);
  const flagged = (start, end) => {
    const flaws = flawsOf(contracts, ({ file }) => (file === 'Hacked.sol' ? [{ start, end }] : []));
    const hits = flawsAmong(printed(contracts), flaws);
    return hits
      .map(({ own, isGuarded }) => own.file.replace('.sol', isGuarded ? '?' : ''))
      .sort()
      .join(' ');
  };

  expect(flagged(18, 20), 'reentrancy').toBe('Extended Fork Hacked Locked? Rescaled Subtracts');
  expect(flagged(18, 18), 'reentrancy, at the call alone').toBe(
    'Extended Fork Hacked Locked? Rescaled Subtracts',
  );
  expect(flagged(17, 17), 'the sum').toBe('Extended Fork Hacked Locked? Reordered');
  expect(flagged(16, 22), 'the whole function').toBe('Extended Fork Hacked');
  expect(contracts.find(({ name }) => name === 'Token').functions).toContainEqual(
    expect.objectContaining({ name: 'Token.unit', start: 5 }),
  );
});
