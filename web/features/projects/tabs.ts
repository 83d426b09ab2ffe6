import { PRESET_PID, type Project } from '#shared/domain/projects/project.ts';
import { paths } from '#web/components/navigation/paths.ts';

const links = {
  Overview: paths.project,
  Code: paths.code,
  Scope: paths.scope,
  Findings: paths.findings,
  Checks: paths.checks,
  Proofs: paths.proofs,
  Fixes: paths.fixes,
  Report: paths.report,
  Portal: paths.publishing,
  Chat: paths.chat,
  Activity: paths.activity,
};

function labelsOf({ pid, kind, type, sources }: Project): (keyof typeof links)[] {
  if (pid === PRESET_PID) return ['Overview', 'Findings', 'Activity'];
  if (kind === 'template') return ['Overview', 'Findings', 'Report', 'Activity'];
  if (type === 'audit')
    return [
      'Overview',
      'Code',
      'Scope',
      'Findings',
      'Checks',
      'Proofs',
      'Fixes',
      'Report',
      'Portal',
      'Chat',
      'Activity',
    ];
  // Pentests and incidents often have no code, and then nothing to check.
  return [
    'Overview',
    'Findings',
    'Code',
    ...(sources.length > 0 ? (['Scope', 'Checks', 'Proofs', 'Fixes'] as const) : []),
    'Report',
    'Portal',
    'Chat',
    'Activity',
  ];
}

/** The tabs that fit the project. */
export const tabsOf = (project: Project) =>
  labelsOf(project).map((label) => ({ label, to: links[label](project.pid) }));
