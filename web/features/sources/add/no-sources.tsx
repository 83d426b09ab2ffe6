import { FolderOpen } from 'lucide-react';
import { projectApi } from '#shared/contracts/project.ts';
import { useEngagement, useMay } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { PageBody } from '#web/ui/page.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { AddSource } from './add-source.tsx';
import { EraseCode } from './erase-code.tsx';

export function NoSources() {
  // Notices code that arrives by `assay push`.
  const { pid, qid } = useEngagement();
  useApi(projectApi.get, { params: { pid } }, { refetchInterval: 3_000, enabled: !qid });
  if (!useMay('edit'))
    return (
      <EmptyState icon={FolderOpen} title="No code yet" description="The project's members can add it." />
    );
  return (
    <PageBody maxW="2xl" pt="8vh">
      <AddSource />
      <EraseCode />
    </PageBody>
  );
}
