import { type ProjectStatus, projectStatuses } from '#shared/domain/projects/project-status.ts';
import { Tag } from '#web/ui/tag.tsx';

export function ProjectStatusTag({ status }: { status: ProjectStatus }) {
  const { color, label } = projectStatuses[status];
  return <Tag color={color}>{label}</Tag>;
}
