import { expect, it } from 'vitest';
import { slither } from '#functions/checks/slither/index.ts';
import { folderOf } from '#test/support/source-folder.ts';

const run = (files) =>
  slither({ root: folderOf(files), files: Object.keys(files), log() {}, checkpoint() {} });
const hits = ({ findings }, wanted) =>
  findings.filter(({ rule }) => rule === wanted).map(({ locations: [at] }) => `${at.file}:${at.start.line}`);

const PAY = '    raw_call(msg.sender, b"", value=amount)';
const CLEAR = '    self.balances[msg.sender] = 0';

/** `log` comes first, since Vyper's own offsets drift after it. */
const bank = (version, steps) => `# @version ${version}
# Café ☕
event Paid:
    amount: uint256
balances: public(HashMap[address, uint256])

@external
def withdraw():
    amount: uint256 = self.balances[msg.sender]
    log Paid(amount)
${steps.join('\n')}
`;

it.each(['0.2.4', '0.3.7', '0.4.3'])(
  'finds a reentrancy in Vyper %s, and passes its safe lookalike',
  async (version) => {
    const output = await run({
      'Bank.vy': bank(version, [PAY, CLEAR]),
      'Safe.vy': bank(version, [CLEAR, PAY]),
    });
    expect(hits(output, 'reentrancy-eth')).toEqual(['Bank.vy:11']);
    expect(output.findings[0].description).toContain(`\`\`\`python\n${PAY.trim()}\n`);
    expect(output.warnings).toEqual([]);
  },
);

it("reads the constants and loops of older Vyper, which Slither's own parser refuses", async () => {
  const output = await run({
    'Burner.vy': `# @version 0.2.8
from vyper.interfaces import ERC20
N: constant(uint256) = 1
COINS: constant(address[N]) = [0x1111111111111111111111111111111111111111]

@external
def burn(extra: address):
    assert not extra in COINS
    for coin in COINS:
        ERC20(coin).transfer(msg.sender, MAX_UINT256)
    for other in [extra, self]:
        ERC20(other).transfer(msg.sender, 1)
`,
  });
  expect(hits(output, 'unchecked-transfer')).toEqual(['Burner.vy:10', 'Burner.vy:12']);
});

it('follows imported interfaces, and names the files that it cannot read', async () => {
  const output = await run({
    'src/Pool.vy': `# pragma version ~=0.4.0
from ethereum.ercs import IERC20 as Token
from . import IOracle
import src.Registry as Registry

@external
@nonreentrant
def pay(token: Token, oracle: IOracle, registry: Registry):
    for i: uint256 in range(3):
        extcall token.transfer(staticcall registry.payees(i), staticcall oracle.price() // 2 * 3)
`,
    'src/IOracle.vyi': '@external\n@view\ndef price() -> uint256:\n    ...\n',
    'src/Registry.vy': '# pragma version 0.4.3\npayees: public(HashMap[uint256, address])\n',
    'src/Broken.vy': '# @version 0.3.7\ndef broken(:\n',
  });
  expect(hits(output, 'unchecked-transfer')).toEqual(['src/Pool.vy:10']);
  expect(hits(output, 'divide-before-multiply')).toEqual(['src/Pool.vy:10']);
  expect(output.warnings).toEqual([
    { file: 'src/Broken.vy', gap: 'whole', reason: expect.stringContaining('could not parse') },
  ]);
});

it('knows that raw_call reverts, and that a call through an interface can send ether', async () => {
  const payable =
    '# @version 0.3.7\ninterface Sink:\n    def take(): payable\n\n@payable\n@external\ndef f(to: address):';
  const output = await run({
    'Keeps.vy': `${payable}\n    raw_call(to, b"a", revert_on_failure=False)  # f(value=1)\n`,
    'Locks.vy': `${payable}\n    Sink(to).take()  # f(value=1)\n`,
    'Sends.vy': `${payable}\n    Sink(to).take(value=self.balance)\n    raw_call(to, b"a")\n`,
  });
  expect(hits(output, 'unchecked-lowlevel')).toEqual(['Keeps.vy:8']);
  expect(hits(output, 'locked-ether')).toContain('Locks.vy:1');
  expect(hits(output, 'locked-ether')).not.toContain('Sends.vy:1');
});
