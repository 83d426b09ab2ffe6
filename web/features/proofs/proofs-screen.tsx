import { Button } from '@chakra-ui/react';
import { Sigma } from 'lucide-react';
import { useMemo } from 'react';
import { Link } from 'react-router';
import { type FvResult, isCurrent, withVerdicts } from '#shared/domain/fv-result.ts';
import { useProject } from '#web/api/project.ts';
import { paths } from '#web/ui/paths.ts';
import { ProofMatrix } from '#web/ui/proofs/matrix.tsx';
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
        <Button asChild>
          <Link to={paths.checks(project.pid)}>Go to the checks</Link>
        </Button>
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
