import { Flex, Stack } from '@chakra-ui/react';
import { Link } from 'react-router';
import { missingReasons, PRESET_PID } from '#shared/domain/projects/project.ts';
import { statusGroups } from '#shared/domain/projects/project-status.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { Notice } from '#web/ui/states.tsx';
import { useTemplates } from './queries.ts';
import { varietyOf } from './variety.ts';

/** Whatever needs saying before the project is read. */
export function Notices() {
  const project = useProject();
  const known = useTemplates(project.templates.length > 0).data?.map(({ pid }) => pid);
  const invalid = project.templates.filter((pid) => known && pid !== PRESET_PID && !known.includes(pid));
  const missing = statusGroups.closed.includes(project.status) ? [] : missingReasons(project);
  const needsCode = useMay('edit') && project.type === 'audit' && project.sources.length === 0;
  return (
    <Stack gap="2" _empty={{ display: 'none' }}>
      {project.status === 'deleted' && (
        <Notice tone="warning">This {varietyOf(project)} is deleted. A super-admin can restore it.</Notice>
      )}
      {invalid.map((pid) => (
        <Notice key={pid} tone="warning">
          Invalid template: {pid}
        </Notice>
      ))}
      {missing.length > 0 && (
        <Flex align="center" gap="2">
          <Notice tone="info" flex="1">
            {missing.join(' · ')}
          </Notice>
          {needsCode && (
            <Button asChild variant="solid">
              <Link to={paths.code(project.pid)}>Add the code</Link>
            </Button>
          )}
        </Flex>
      )}
    </Stack>
  );
}
