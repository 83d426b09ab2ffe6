import { Link, Span } from '@chakra-ui/react';
import { Link as RouterLink } from 'react-router';
import { projectApi } from '#shared/contracts/project.ts';
import { statusOf } from '#web/api/client.ts';
import { useApi } from '#web/api/queries.ts';
import { paths } from '#web/components/navigation/paths.ts';

const unavailable: Record<number, string> = { 403: "A project you can't open", 404: 'A removed project' };

/** A link to a project of which only the pid is known. */
export function ProjectLink({ pid }: { pid: string }) {
  const { data, error } = useApi(projectApi.get, { params: { pid }, query: { fields: ['name'] } });
  if (error) return <Span color="fg.muted">{unavailable[statusOf(error) ?? 0] ?? pid}</Span>;
  return (
    data && (
      <Link asChild display="inline">
        <RouterLink to={paths.project(pid)}>{data.name}</RouterLink>
      </Link>
    )
  );
}
