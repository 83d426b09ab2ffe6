import { Sigma } from 'lucide-react';
import { useMemo } from 'react';
import { type FvResult, isCurrent, withVerdicts } from '#shared/domain/fv-result.ts';
import { useProject } from '#web/api/project.ts';
import { ProofMatrix } from '#web/ui/proofs/matrix.tsx';
import { RunChecksLink } from '#web/ui/run-checks-link.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { InReport, ResultActions } from './result-actions.tsx';

/** The latest verdicts on the selected sources, from every check and from people. */
export function ProofsScreen({ stored }: { stored: FvResult[] }) {
  const project = useProject();
  const results = useMemo(
    () => withVerdicts(stored).filter((result) => isCurrent(result, project)),
    [stored, project],
  );
  if (results.length === 0)
    return (
      <EmptyState
        icon={Sigma}
        title="Nothing has been proved yet"
        description="The Model Checker verifies each ERC-20 token in the selected sources, and the Assertion Prover each assert."
      >
        <RunChecksLink checks={['erc20-conformance', 'model-checker']} />
      </EmptyState>
    );
  return (
    <ProofMatrix
      results={results}
      owner={project}
      columnAction={(label, own) => <InReport label={label} results={own} />}
      resultAction={(result) => <ResultActions result={result} />}
    />
  );
}
