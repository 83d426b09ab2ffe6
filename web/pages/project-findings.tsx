import { FindingsScreen } from '#web/features/findings/findings-screen.tsx';
import { useFindings } from '#web/features/findings/queries.ts';
import { Loaded } from '#web/ui/states.tsx';

export default function ProjectFindingsPage() {
  return <Loaded query={useFindings()}>{(findings) => <FindingsScreen findings={findings} />}</Loaded>;
}
