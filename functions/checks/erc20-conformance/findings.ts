import type { Claim, Judgement } from '#functions/engines/evm/erc20/judgement.ts';
import type { Evidence } from '#functions/engines/evm/erc20/refute.ts';
import { fingerprintOf } from '#functions/engines/solidity/model/locations.ts';
import { counterexampleMarkdown } from '#shared/domain/proofs/proof.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import type { ToolFinding } from '#shared/domain/tasks/check-result.ts';

export interface Judged extends Claim {
  judgement: Judgement;
  location: Location;
}

const STANDINGS = {
  breach: 'This breaches ERC-20.',
  surprise: 'ERC-20 allows this, but code that handles tokens often assumes otherwise.',
};

const evidenceOf = ({ judgement }: Judged): Evidence | undefined =>
  judgement.verdict === 'invalid' ? judgement : judgement.quirk;

const listed = (names: string[]) => new Intl.ListFormat('en').format([...new Set(names)]);

/** One finding for each flaw of a contract, with its shortest counterexample and every property that it breaks. */
export function findingsOf(contract: string, path: string, judged: Judged[]): ToolFinding[] {
  const shown = judged.flatMap((each) => {
    const evidence = evidenceOf(each);
    return evidence ? { ...each, ...evidence } : [];
  });
  return [...new Set(shown.map(({ flaw }) => flaw.id))].flatMap((id) => {
    const group = shown.filter(({ flaw }) => flaw.id === id);
    const [shortest] = group.toSorted(
      (a, b) => a.counterexample.steps.length - b.counterexample.steps.length,
    );
    if (!shortest) return [];
    const { title, severity, violation, impact, recommendation } = shortest.flaw;
    const functions = listed(group.map(({ method }) => `\`${method}\``));
    const broken = group.filter(({ judgement }) => judgement.verdict === 'invalid');
    const description = [
      `${title}, in ${functions} of \`${contract}\`. ${STANDINGS[violation]}`,
      'These steps were run on an EVM:',
      counterexampleMarkdown(shortest.counterexample),
      ...(broken.length > 0
        ? [
            'Properties that do not hold:',
            broken.map(({ name, statement }) => `- \`${name}\`: ${statement}`).join('\n'),
          ]
        : []),
    ];
    const rule = `erc20-${violation}-${id}`;
    return {
      rule,
      title: `${contract}: ${title}`,
      severity,
      confidence: 'certain',
      category: [violation === 'breach' ? 'logical-issue' : 'volatile-code'],
      weakness: violation === 'breach' ? 'standard' : 'token-behaviour',
      swc: [...new Set(group.flatMap(({ flaw }) => flaw.swc ?? []))],
      description: description.join('\n\n'),
      impact,
      recommendation,
      poc: shortest.counterexample.foundryTest,
      references: [{ value: 'https://eips.ethereum.org/EIPS/eip-20', description: 'ERC-20' }],
      locations: [...new Map(group.map(({ location }) => [JSON.stringify(location), location])).values()],
      fingerprint: fingerprintOf({ rule, path, scope: contract, code: '' }),
    };
  });
}
