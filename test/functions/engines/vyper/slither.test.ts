import { expect, test } from 'vitest';
import { slither } from '#functions/checks/slither/index.ts';
import { folderOf } from '#test/support/source-folder.ts';

test('Slither finds a reentrancy in Vyper', async () => {
  const source = `# @version 0.3.7
balances: public(HashMap[address, uint256])

@external
def withdraw():
    raw_call(msg.sender, b"", value=self.balances[msg.sender])
    self.balances[msg.sender] = 0
`;
  const { findings } = await slither({
    root: folderOf({ 'Bank.vy': source }),
    files: ['Bank.vy'],
    log() {},
    checkpoint() {},
  });
  expect(findings).toContainEqual(expect.objectContaining({ rule: 'reentrancy-eth' }));
});
