import { z } from 'zod';
import { findingOf, type Standing } from '#functions/checks/unverified-dependency/findings.ts';
import { Mention } from '#functions/checks/unverified-dependency/mention.ts';
import { isContract } from '#functions/integrations/explorers/etherscan.ts';
import type { Explorers } from '#functions/integrations/explorers/verified.ts';
import { readOnChain } from '#functions/services/deployed/on-chain.ts';
import { dependencyChains } from '#shared/catalogue/dependencies.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { invalid, messageOf } from '#shared/domain/common/refusal.ts';
import { networkOf } from '#shared/domain/sources/chains.ts';
import type { CheckOutput, CheckWarning, ToolFinding } from '#shared/domain/tasks/check-result.ts';

/** Well inside the time that the worker has. */
const BUDGET_MS = 200_000;
/** An explorer that fails this often in a row is down, and more calls would only wait. */
const MAX_FAILURES_IN_A_ROW = 3;

async function standingOf(explorers: Explorers, address: string): Promise<Standing> {
  const onChain = await readOnChain(explorers, address);
  if (onChain) {
    const { implementations, unverified, contracts } = onChain;
    const doubts = contracts.flatMap((contract) => contract.doubts);
    if (implementations.length > 0) return { is: 'proxy', implementations, unverified, doubts };
    return doubts.length > 0 ? { is: 'partly verified', doubts } : { is: 'verified' };
  }
  if (!explorers.key)
    return { is: 'unverified', doubt: 'Only Sourcify was asked, since Assay has no Etherscan key.' };
  try {
    const hasCode = await isContract(explorers, address);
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
