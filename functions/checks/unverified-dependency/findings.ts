import { fingerprintOf } from '#functions/engines/solidity/model/locations.ts';
import type { ToolFinding } from '#shared/domain/tasks/check-result.ts';
import type { Mention } from './mention.ts';

/** What the explorers know of an address. */
export type Standing =
  | { is: 'verified' }
  | { is: 'no contract' }
  /** `doubt` says what kept the explorer from a full answer. */
  | { is: 'unverified'; doubt?: string }
  /** Its own code is verified, but `doubts` tell of more that runs for it. */
  | { is: 'partly verified'; doubts: string[] }
  | { is: 'proxy'; implementations: string[]; unverified: string[]; doubts: string[] };

type Wording = Pick<
  ToolFinding,
  'rule' | 'title' | 'severity' | 'confidence' | 'description' | 'recommendation'
>;

function wordingOf(standing: Standing, subject: string, short: string, chain: string): Wording | undefined {
  switch (standing.is) {
    case 'verified':
      return undefined;
    case 'no contract':
      return {
        rule: 'no-contract',
        title: `No contract at ${short}`,
        severity: 'minor',
        confidence: 'high',
        description: `${subject} holds no contract on ${chain}. It may be someone's wallet, or an address from another chain. A low-level call to it succeeds without doing anything, and a high-level call reverts.`,
        recommendation: `Confirm that the address is meant for ${chain}. If it is a wallet, state who holds its key.`,
      };
    case 'unverified':
      return {
        rule: 'unverified-contract',
        title: `Dependency on unverified code at ${short}`,
        severity: 'medium',
        confidence: standing.doubt ? 'low' : 'high',
        description: `${subject} has no verified source code on ${chain}, so what it does with the calls and funds that it receives can't be reviewed.${standing.doubt ? `\n\n${standing.doubt}` : ''}`,
        recommendation:
          'Have its source verified and reviewed, or depend on a contract whose source is public.',
      };
    case 'partly verified':
      return {
        rule: 'partly-verified-contract',
        title: `Dependency on partly verified code at ${short}`,
        severity: 'medium',
        confidence: 'medium',
        description: `${subject} has verified source code on ${chain}, but not all the code that runs for it could be read.\n\n${standing.doubts.join(' ')}`,
        recommendation: 'Establish what other code it runs, and have that verified and reviewed.',
      };
    case 'proxy': {
      const { implementations, unverified, doubts } = standing;
      const isVerified = unverified.length === 0;
      const behind = implementations.map(
        (address) => `\`${address}\`, whose source is ${unverified.includes(address) ? 'not ' : ''}verified`,
      );
      return {
        rule: isVerified ? 'proxy' : 'unverified-implementation',
        title: `Dependency on a proxy${isVerified ? '' : ' for unverified code'} at ${short}`,
        severity: isVerified ? 'minor' : 'medium',
        confidence: 'high',
        description: `${subject} is a proxy on ${chain}. It now passes calls on to ${behind.join(', and to ')}. Whoever can upgrade the proxy can change its behaviour after this audit.${doubts.map((doubt) => ` ${doubt}`).join('')}`,
        recommendation: `${isVerified ? 'E' : "Have the implementation's source verified. E"}stablish who can upgrade the proxy, and monitor its upgrades.`,
      };
    }
  }
}

/** One finding for an address that needs attention, at every place that names it. */
export function findingOf(
  address: string,
  mentions: Mention[],
  standing: Standing,
  chain: string,
): ToolFinding[] {
  const name = mentions.find((mention) => mention.name)?.name;
  const subject = `The address \`${address}\`${name ? ` (\`${name}\`)` : ''}`;
  const wording = wordingOf(standing, subject, `\`${name ?? `${address.slice(0, 10)}…`}\``, chain);
  if (!wording) return [];
  const fingerprint = fingerprintOf({
    rule: wording.rule,
    path: '',
    scope: chain,
    code: address.toLowerCase(),
  });
  const locations = mentions.slice(0, 200).map(({ location }) => location);
  return [
    { ...wording, category: ['volatile-code'], weakness: 'centralization', swc: [], locations, fingerprint },
  ];
}
