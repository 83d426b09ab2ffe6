import { fvResultApi } from '#shared/contracts/fv-result.ts';
import { useProject } from '#web/api/project.ts';
import { useApiList } from '#web/api/queries.ts';
import { ProofsScreen } from '#web/features/proofs/proofs-screen.tsx';
import { Loaded } from '#web/ui/states.tsx';

export default function ProjectProofsPage() {
  const query = useApiList(fvResultApi.list, { params: { pid: useProject().pid }, query: { limit: 10_000 } });
  return <Loaded query={query}>{(stored) => <ProofsScreen stored={stored} />}</Loaded>;
}
