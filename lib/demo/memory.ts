import type { Client } from '#shared/contracts/client.ts';
import type { BodyOf } from '#shared/contracts/endpoint.ts';
import { type FindingDraft, findingApi } from '#shared/contracts/finding.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { fileId } from '#shared/domain/sources/location.ts';
import { weeks } from './calendar.ts';
import { addressOf, type Staff } from './people.ts';
import { uploadCode } from './upload.ts';

interface Story {
  project: BodyOf<typeof projectApi.create>;
  contract: string;
  findings: (FindingDraft & { lines: [number, number] })[];
}

const audits: Story[] = [
  {
    project: {
      name: 'Cove Lending',
      client: 'Cove',
      assignees: [addressOf('auditor')],
      schedule: weeks(-14, -13),
    },
    contract: 'CoveVault',
    findings: [
      {
        title: 'The result of `transferFrom` is ignored',
        severity: 'major',
        category: ['volatile-code'],
        status: 'resolved',
        lines: [31, 31],
        description:
          'Some tokens return `false` instead of reverting. With one of them, the caller is credited in full without having paid anything.',
        recommendation: 'Use `safeTransferFrom`, which handles tokens that return `false` or nothing.',
      },
      {
        title: 'Small withdrawals pay no fee',
        severity: 'minor',
        category: ['math-operations'],
        status: 'acknowledged',
        lines: [38, 38],
        description:
          'The amount is divided by 10,000 before it is multiplied by the fee, so any remainder is free. With a token of few decimals, a lender avoids the whole fee by withdrawing in parts.',
        recommendation: 'Multiply first, and round the fee up.',
      },
    ],
  },
  {
    project: {
      name: 'Kelp Referrals',
      client: 'Kelp',
      assignees: ['priya@example.com'],
      schedule: weeks(-9, -9),
    },
    contract: 'KelpReferrals',
    findings: [],
  },
];

const incident = (name: string, client: string, amount: number): Story['project'] => ({
  name,
  client,
  type: 'incident',
  tags: ['PastExploit'],
  platform: ['ethereum'],
  assignees: [addressOf('auditor')],
  loss: { amount, currency: 'USD' },
});

const hacks: Story[] = [
  {
    project: incident('Saltmarsh reward drain', 'Saltmarsh', 410_000),
    contract: 'SaltmarshFarm',
    findings: [
      {
        title: 'Rewards are paid before they are cleared',
        severity: 'critical',
        category: ['control-flow'],
        lines: [12, 14],
        description:
          "The caller is paid while their reward still stands. The attacker's contract called again from its `receive` function until no ether was left.",
        recommendation: 'Clear the reward before the call.',
      },
    ],
  },
  {
    project: incident('Driftwood donation attack', 'Driftwood', 96_000),
    contract: 'DriftwoodPool',
    findings: [
      {
        title: 'A donation rounds the next deposit down to nothing',
        severity: 'critical',
        category: ['logical-issue'],
        lines: [22, 23],
        description:
          'The attacker entered the empty pool with one wei and sent it a large sum directly. The next deposit was worth less than one unit of stake, so it minted none.',
        recommendation: 'Price the stake with virtual assets, and revert when a deposit would mint nothing.',
      },
    ],
  },
];

async function tell(admin: Client, { project, contract, findings }: Story) {
  const { pid } = await admin.call(projectApi.create, { body: { language: ['Solidity'], ...project } });
  const path = `${contract}.sol`;
  // An archive's one top folder is left out of its paths.
  const file = fileId(await uploadCode(admin, pid, contract, [`past/${path}`]), path);
  const body = findings.map(({ lines: [start, end], ...draft }) => ({
    ...draft,
    locations: [{ file, start: { line: start }, end: { line: end } }],
  }));
  const [first] = [await admin.call(findingApi.create, { params: { pid }, body })].flat();
  return { pid, fid: first?.fid };
}

/** Past audits and hacked projects whose code resembles Harbor Vault's, for the similarity index to hold. */
export async function seedMemory({ admin }: Staff): Promise<void> {
  for (const story of audits) {
    const { pid } = await tell(admin, story);
    await admin.call(projectApi.override, {
      params: { pid },
      body: { status: 'delivered', reason: 'Brought in from the archive' },
    });
  }
  for (const story of hacks) {
    const { pid, fid } = await tell(admin, story);
    await admin.call(projectApi.update, { params: { pid }, body: { incidentFid: fid, status: 'ongoing' } });
    await admin.call(taskApi.schedule, { body: { pid, taskRequests: [{ checkId: 'project-import' }] } });
  }
}
