import { handle } from '#functions/middleware/endpoint.ts';
import { changeProject } from '#functions/services/projects/change-project.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { forbidden, invalid } from '#shared/domain/common/refusal.ts';
import { PRESET_PID, type Project } from '#shared/domain/projects/project.ts';
import { withStatus } from '#shared/domain/projects/project-rules.ts';

export const handler = handle(
  projectApi.override,
  ({ host, user, params: { pid }, body: { status, reason } }) => {
    function override(project: Project): Project {
      if (pid === PRESET_PID) throw invalid('The finding library has no status to change');
      if ([project.status, status].includes('deleted') && !user.superadmin) throw forbidden('Unauthorized');
      return withStatus(project, status, Date.now());
    }
    return changeProject(host, user, pid, override, { action: 'override', reason });
  },
);
