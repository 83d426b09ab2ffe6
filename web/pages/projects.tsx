import { FolderKanban } from 'lucide-react';
import {
  locColumn,
  nameColumn,
  peopleColumn,
  scheduleColumn,
  statusColumn,
  textColumn,
  typeColumn,
} from '#web/features/projects/list-columns.tsx';
import { ProjectList } from '#web/features/projects/project-list.tsx';

const columns = [
  nameColumn,
  textColumn('Client', 'client', ({ client }) => client, '12.5%'),
  typeColumn,
  statusColumn,
  peopleColumn('assignees'),
  peopleColumn('reviewer'),
  scheduleColumn,
  locColumn,
];

export default function ProjectsPage() {
  return (
    <ProjectList
      variety="project"
      columns={columns}
      icon={FolderKanban}
      purpose="Audits and pentests that you are on show here. Leads also see their unit's."
    />
  );
}
