import { Sigma } from 'lucide-react';
import type { Task } from '#shared/domain/tasks/task.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { ProofMatrix } from '#web/components/proofs/matrix.tsx';
import { NoResults } from './no-results.tsx';
import { useResults } from './results.ts';

export function ProofResults({ task }: { task: Task }) {
  return (
    <Loaded query={useResults(task.tid, 'modelCheckerResults')}>
      {(results) =>
        results.length > 0 ? (
          <ProofMatrix results={results} owner={task} />
        ) : (
          <NoResults task={task} icon={Sigma} title="Nothing to prove" />
        )
      }
    </Loaded>
  );
}
