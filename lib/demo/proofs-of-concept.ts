import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { assetFolder } from '#functions/programs.ts';
import { type FindingDraft, findingApi } from '#shared/contracts/finding.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { roundApi } from '#shared/contracts/round.ts';
import { fileId } from '#shared/domain/sources/location.ts';
import { weeks } from './calendar.ts';
import { addressOf, type Staff } from './people.ts';
import { uploadCode } from './upload.ts';

async function findingsIn(sid: string): Promise<FindingDraft[]> {
  const lines = (start: number, end: number) => [
    { file: fileId(sid, 'src/Vesting.sol'), start: { line: start }, end: { line: end } },
  ];
  const proof = (name: string) => readFile(join(assetFolder('demo-code'), 'vesting-extra', name), 'utf8');
  return [
    {
      title: 'Anyone can revoke a grant and take its funds',
      severity: 'critical',
      category: ['logical-issue'],
      confidence: 'certain',
      locations: lines(38, 42),
      description: '`revoke` relies on `onlyManager`, which never looks at the caller.',
      recommendation: 'Compare `msg.sender` with `manager` in the modifier.',
      poc: await proof('Revoke.t.sol'),
    },
    {
      title: "An empty grant restarts a holder's year",
      severity: 'major',
      category: ['logical-issue'],
      confidence: 'certain',
      locations: lines(18, 22),
      description: '`grant` is open to all and resets `start`, so anyone can keep a grant from ever vesting.',
      recommendation: 'Let only the manager grant, and give each grant its own start.',
      poc: await proof('Restart.t.sol'),
    },
  ];
}

/**
 * A fix review in which the lines of both findings are untouched, and only their proofs tell that one was fixed,
 * in another file. The round runs them for real, so the results come a little after the start.
 */
export async function seedProofsOfConcept(as: Staff): Promise<void> {
  const { pid } = await as.bd.call(projectApi.create, {
    body: {
      name: 'Lantern Vesting',
      abbreviation: 'LANT',
      client: 'Harbor Labs',
      description: "Grants that vest over a year, for the client's contributors.",
      platform: ['ethereum'],
      language: ['Solidity'],
      methodology: ['Manual Review'],
      schedule: weeks(0),
      days: 1,
      assignees: [addressOf('auditor')],
      reviewer: [addressOf('reviewer')],
      bd: [addressOf('bd')],
    },
  });
  const params = { pid };
  const unchanged = ['vesting/foundry.toml', 'vesting/src/Vesting.sol', 'vesting/test'];
  const from = await uploadCode(as.auditor, pid, 'vesting', ['vesting']);
  await as.auditor.call(projectApi.update, { params, body: { status: 'ongoing' } });
  await as.auditor.call(findingApi.create, { params, body: await findingsIn(from) });
  const to = await uploadCode(
    as.auditor,
    pid,
    'vesting',
    [...unchanged, 'vesting-extra/Managed.sol'],
    (path) => path.replace('vesting-extra/', 'vesting/src/'),
  );
  await as.auditor.call(roundApi.create, { params, body: { from, to } });
}
