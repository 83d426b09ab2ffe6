import { use } from 'react';
import { Link } from 'react-router';
import { findingApi } from '#shared/contracts/finding.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { UNNAMED_FINDING } from '#shared/domain/findings/references.ts';
import { ProjectContext } from '#web/api/project.ts';
import { useApiList } from '#web/api/queries.ts';
import { paths } from '#web/components/navigation/paths.ts';

type Target = Pick<Finding, 'pid' | 'fid'>;

function Named({ pid, fid }: Target) {
  const finding = useApiList(findingApi.list, { params: { pid } }).data?.find((each) => each.fid === fid);
  if (!finding) return UNNAMED_FINDING;
  return (
    <Link to={paths.findings(pid, { fid })} title={finding.title}>
      {finding.id ?? finding.title}
    </Link>
  );
}

/** A link to another finding of the open project, by its id, or by its title until it has one. */
export const FindingReference = (target: Target) =>
  use(ProjectContext)?.pid === target.pid ? <Named {...target} /> : UNNAMED_FINDING;
