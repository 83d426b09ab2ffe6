import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compare, outcomeOf } from '#functions/engines/deployed/comparison.ts';
import type { Host } from '#functions/integrations/host.ts';
import { assetFolder } from '#functions/programs.ts';
import { auditedParts } from '#functions/services/deployed/audited.ts';
import { signedVersion } from '#functions/services/deployed/request.ts';
import { write } from '#functions/store/commit.ts';
import { comparisons, deploymentChecks } from '#functions/store/deployed.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { reportApi, versionApi } from '#shared/contracts/report.ts';
import { contractAt, deploymentId } from '#shared/domain/deployed/deployed.ts';
import { rootOf } from '#shared/domain/sources/source.ts';
import { weeks } from './calendar.ts';
import { addressOf, type Staff } from './people.ts';
import { uploadCode } from './upload.ts';

const DAY = 86_400_000;
const QUEUE = 'withdrawals/WithdrawalQueue.sol';
const TOKEN = 'contracts/interfaces/IERC20.sol';

const addressFrom = (digits: string) => `0x${digits.repeat(10)}`;
const [FIRST, SECOND] = [addressFrom('a11c'), addressFrom('b0b2')];

const deployments = [
  { url: `https://sepolia.etherscan.io/address/${FIRST}`, description: 'Rehearsal on Sepolia' },
  {
    url: `https://etherscan.io/address/${addressFrom('c0de')}`,
    description: 'The queue on mainnet, behind a proxy',
  },
];

const PROXY = `contract Forwarder {
    address public target;

    fallback() external {
        (bool done, ) = target.delegatecall(msg.data);
        require(done);
    }
}`;

const FEE = `/// @dev What the receiver is paid, after the keeper's share.
function lessKeeperFee(uint256 assets) pure returns (uint256) {
    return assets - assets / 200;
}`;

/**
 * A delivered audit whose client has since upgraded its proxy to other code. No explorer knows these addresses,
 * so the code is handed to the comparison directly, and the checks are not due again.
 */
export async function seedDeployed(host: Host, { admin, reviewer }: Staff): Promise<void> {
  const { pid } = await admin.call(projectApi.create, {
    body: {
      name: 'Estuary Withdrawals',
      client: 'Harbor Labs',
      description: 'The withdrawal queue, audited on its own and now live.',
      platform: ['ethereum'],
      language: ['Solidity'],
      schedule: weeks(-6),
      assignees: [addressOf('auditor')],
      reviewer: [addressOf('reviewer')],
      deployments,
    },
  });
  const params = { pid };
  await uploadCode(admin, pid, 'withdrawals', [QUEUE, TOKEN]);
  await reviewer.call(reportApi.update, { params, body: { type: 'final' } });
  await reviewer.call(versionApi.create, { params, body: { signOff: 'signedoff' } });
  await admin.call(projectApi.override, {
    params,
    body: { status: 'delivered', reason: 'Brought in from the archive' },
  });

  const read = (path: string) => readFile(join(assetFolder('demo-code'), path), 'utf8');
  const flat = `${await read(TOKEN)}\n${(await read(QUEUE)).replace(/^import .*\n/m, '')}`;
  const upgraded = `${flat}\n${FEE}`
    .replace('2 days', '2 hours')
    .replace('next.receiver, next.assets', 'next.receiver, lessKeeperFee(next.assets)');
  const verified = (address: string, name: string, text: string) => ({
    address,
    name,
    provider: 'Sourcify',
    isProxy: text === PROXY,
    files: [[`${name}.sol`, text]] satisfies [string, string][],
  });

  const source = await auditedParts(host, await signedVersion(host, pid));
  for (const [index, { url }] of deployments.entries()) {
    const contract = contractAt(url);
    const isUpgraded = index > 0;
    const onChain = isUpgraded
      ? [verified(contract.commit, 'Forwarder', PROXY), verified(SECOND, 'WithdrawalQueue', upgraded)]
      : [verified(FIRST, 'WithdrawalQueue', flat)];
    const comparison = await compare(onChain, source, async () => ({ prints: new Map(), warnings: [] }));
    const id = deploymentId(contract);
    await write(host, [
      comparisons.put({ ...comparison, pid, id }),
      deploymentChecks.put({
        pid,
        id,
        url,
        sid: rootOf(contract),
        status: 'done',
        outcome: outcomeOf(comparison, 1),
        implementations: isUpgraded ? [SECOND] : [],
        upgrades: isUpgraded ? [{ from: [FIRST], to: [SECOND], seen: Date.now() - DAY }] : [],
        ticket: '',
        attempts: 0,
        isScheduled: false,
        rev: 1,
      }),
    ]);
  }
}
