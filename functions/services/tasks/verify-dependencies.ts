import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { findingOf, type Standing } from '#functions/checks/unverified-dependency/findings.ts';
import { Mention } from '#functions/checks/unverified-dependency/mention.ts';
import { isContract } from '#functions/integrations/explorers/etherscan.ts';
import { type Explorers, verifiedCode } from '#functions/integrations/explorers/index.ts';
import { Unavailable } from '#functions/integrations/outside.ts';
import { dependencyChains } from '#shared/catalogue/dependencies.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { invalid, messageOf } from '#shared/domain/common/refusal.ts';
import { isAddress, networkOf } from '#shared/domain/sources/chains.ts';
import type { CheckOutput, CheckWarning, ToolFinding } from '#shared/domain/tasks/check-result.ts';

/** Well inside the time that the worker has. */
const BUDGET_MS = 200_000;
const RETRIES = 3;
/** An explorer that fails this often in a row is down, and more calls would only wait. */
const MAX_FAILURES_IN_A_ROW = 3;

/** Etherscan's free plan takes three calls a second, and says when to slow down. */
async function patiently<T>(ask: () => Promise<T>): Promise<T> {
  for (let retries = RETRIES; ; retries--) {
    try {
      return await ask();
    } catch (error) {
      const wait = error instanceof Unavailable ? error.waitSeconds : undefined;
      if (retries === 0 || wait === undefined || wait > 5) throw error;
      await sleep(wait * 1000);
    }
  }
}

async function standingOf(explorers: Explorers, address: string): Promise<Standing> {
  const { outside, key, chainId } = explorers;
  const code = await patiently(() => verifiedCode(explorers, address));
  if (code) {
    const implementation = code.implementation?.toLowerCase() ?? '';
    if (!isAddress(implementation) || implementation === address) return { is: 'verified' };
    const behind = await patiently(() => verifiedCode(explorers, implementation));
    return { is: 'proxy', implementation, isImplementationVerified: behind !== undefined };
  }
  if (!key) return { is: 'unverified', doubt: 'Only Sourcify was asked, since Assay has no Etherscan key.' };
  try {
    const hasCode = await patiently(() => isContract(outside.ASSAY_ETHERSCAN_API, key, chainId, address));
    return { is: hasCode ? 'unverified' : 'no contract' };
  } catch (error) {
    // On some chains, only source code is free to read.
    return { is: 'unverified', doubt: `It may also be no contract at all. ${messageOf(error)}.` };
  }
}

interface Request extends Omit<Explorers, 'chainId'> {
  env: Record<string, string>;
  log(line: string): void;
}

/** Completes the unverified-dependency check: asks the explorers about each address that it found. */
export async function verifyDependencies(
  output: CheckOutput,
  { env, log, ...access }: Request,
): Promise<CheckOutput> {
  const [chain, platform] = Object.entries(dependencyChains).find(([name]) => name === env.CHAIN) ?? [];
  const network = platform && networkOf({ platform, repo: 'mainnet' });
  const mentions = z.array(Mention).safeParse(output.lookups ?? []).data;
  if (!chain || !network || !mentions) throw invalid("The runner's addresses are malformed");

  const byAddress = new Map<string, Mention[]>(env.ADDRESS ? [[env.ADDRESS.toLowerCase(), []]] : []);
  for (const mention of mentions) {
    const address = mention.address.toLowerCase();
    byAddress.set(address, [...(byAddress.get(address) ?? []), mention]);
  }

  const deadline = Date.now() + BUDGET_MS;
  const findings: ToolFinding[] = [];
  const gaps: CheckWarning[] = [];
  let [asked, failuresInARow] = [0, 0];
  for (const [address, places] of byAddress) {
    if (Date.now() > deadline || failuresInARow === MAX_FAILURES_IN_A_ROW) break;
    asked++;
    try {
      const standing = await standingOf({ ...access, chainId: network.chainId }, address);
      log(`${address} on ${chain}: ${standing.is}`);
      findings.push(...findingOf(places[0]?.address ?? address, places, standing, chain));
      failuresInARow = 0;
    } catch (error) {
      gaps.push({
        file: places[0]?.location.file,
        gap: 'part',
        reason: `${address} was not looked up. ${messageOf(error)}`,
      });
      failuresInARow++;
    }
  }
  if (gaps[0] && gaps.length === asked) throw invalid(gaps[0].reason);
  if (asked < byAddress.size)
    gaps.push({
      gap: 'part',
      reason: `The explorer was too slow or failing, and ${countOf(byAddress.size - asked, 'more look-up')} had to be left out.`,
    });
  return { ...output, findings, warnings: [...(output.warnings ?? []), ...gaps] };
}
