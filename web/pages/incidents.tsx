import { Siren } from 'lucide-react';
import { incidentStages, stageDistance } from '#shared/domain/projects/incident.ts';
import { formatLoss } from '#web/features/projects/incidents/loss.ts';
import {
  categoryColumn,
  nameColumn,
  type ProjectColumn,
  peopleColumn,
  statusColumn,
  textColumn,
  timeColumn,
} from '#web/features/projects/list-columns.tsx';
import { ProjectList } from '#web/features/projects/project-list.tsx';

const columns: ProjectColumn[] = [
  nameColumn,
  {
    ...textColumn('Stage', 'stage', ({ stage = 'case-created' }) => incidentStages[stage].label, '8.5rem'),
    sortBy: ({ stage = 'case-created' }) => stageDistance('case-created', stage),
  },
  statusColumn,
  categoryColumn('incident'),
  peopleColumn('assignees', 'incident'),
  {
    ...textColumn('Loss', 'loss', ({ loss }) => formatLoss(loss), '9.5rem'),
    align: 'end',
    // Amounts compare only within a currency.
    sortBy: ({ loss }) => (loss ? `${loss.currency} ${loss.amount.toFixed(8)}` : ''),
  },
  timeColumn('Created', 'created'),
];

export default function IncidentsPage() {
  return (
    <ProjectList
      variety="incident"
      columns={columns}
      icon={Siren}
      purpose="An incident follows an attack from its first transaction to the report."
    />
  );
}
