import { Sigma } from 'lucide-react';
import type { Task } from '#shared/domain/task.ts';
import { ProofMatrix } from '#web/ui/proofs/matrix.tsx';
import { EmptyState, Loaded } from '#web/ui/states.tsx';
import { useResults } from './results.ts';

export function ProofResults({ task }: { task: Task }) {
  return (
    <Loaded query={useResults(task.tid, 'modelCheckerResults')}>
      {(results) =>
        results.length > 0 ? (
          <ProofMatrix results={results} owner={task} />
        ) : (
          <EmptyState icon={Sigma} title="Nothing to prove" />
        )
      }
    </Loaded>
  );
}
