import { FolderOpen } from 'lucide-react';
import { projectApi } from '#shared/contracts/project.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { PageBody } from '#web/ui/page.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { AddSource } from './add-source.tsx';

export function NoSources() {
  // Notices code that arrives by `assay push`.
  useApi(projectApi.get, { params: { pid: useProject().pid } }, { refetchInterval: 3_000 });
  if (!useMay('edit'))
    return (
      <EmptyState icon={FolderOpen} title="No code yet" description="The project's members can add it." />
    );
  return (
    <PageBody maxW="2xl" pt="8vh">
      <AddSource />
    </PageBody>
  );
}
