import { Check, CircleHelp, type LucideIcon, Minus, TriangleAlert, X } from 'lucide-react';
import { type ModelCheckerResult, type Verdict, verdicts } from '#shared/domain/proofs/proof.ts';
import { Tag } from '#web/ui/tag.tsx';

const looks: Record<Verdict, { color: string; icon: LucideIcon }> = {
  invalid: { color: 'red', icon: X },
  inconclusive: { color: 'gold', icon: CircleHelp },
  valid: { color: 'green', icon: Check },
  inapplicable: { color: 'grey', icon: Minus },
};

/** What is legal but surprising looks milder than a breach. */
export const lookOf = ({ verdict, violation }: Pick<ModelCheckerResult, 'verdict' | 'violation'>) =>
  verdict === 'invalid' && violation === 'surprise'
    ? { color: 'orange', icon: TriangleAlert }
    : looks[verdict];

export function VerdictTag({ verdict, count }: { verdict: Verdict; count?: number }) {
  return (
    <Tag color={looks[verdict].color}>
      {count === undefined ? verdicts[verdict].label : `${count} ${verdict}`}
    </Tag>
  );
}
