import { Plus, Sigma } from 'lucide-react';
import { useMemo, useState } from 'react';
import { type FvResult, isCurrent, withVerdicts } from '#shared/domain/proofs/fv-result.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { ProofMatrix } from '#web/components/proofs/matrix.tsx';
import { RunChecksLink } from '#web/components/tasks/run-checks-link.tsx';
import { Button } from '#web/ui/button.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { InReport, ResultActions } from './result-actions.tsx';
import { ResultDialog } from './result-dialog.tsx';

/** The latest verdicts on the selected sources, from every check and from people. */
export function ProofsScreen({ stored }: { stored: FvResult[] }) {
  const [project, mayAdd] = [useProject(), useMay('author')];
  const [isAdding, setAdding] = useState(false);
  const results = useMemo(
    () => withVerdicts(stored).filter((result) => isCurrent(result, project)),
    [stored, project],
  );
  return (
    <>
      {results.length === 0 ? (
        <EmptyState
          icon={Sigma}
          title="Nothing has been proved yet"
          description="The Model Checker verifies each ERC-20 token in the selected sources, and the Assertion Prover each assert."
        >
          <RunChecksLink checks={['erc20-conformance', 'model-checker']} />
          {mayAdd && <Button onClick={() => setAdding(true)}>Add a result</Button>}
        </EmptyState>
      ) : (
        <ProofMatrix
          results={results}
          owner={project}
          action={
            mayAdd && (
              <Button size="xs" ms="2" onClick={() => setAdding(true)}>
                <Plus /> Add a result
              </Button>
            )
          }
          columnAction={(label, own) => <InReport label={label} results={own} />}
          resultAction={(result) => <ResultActions result={result} />}
        />
      )}
      {isAdding && <ResultDialog results={results} onClose={() => setAdding(false)} />}
    </>
  );
}
