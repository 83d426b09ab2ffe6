import { HStack, Span } from '@chakra-ui/react';
import { Link } from 'react-router';
import type { CsvCell } from '#shared/domain/common/csv.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { formatDate, formatSchedule } from '#shared/domain/common/format.ts';
import { type Project, projectLabels } from '#shared/domain/projects/project.ts';
import { optionLabel, type ProjectType } from '#shared/domain/projects/project-options.ts';
import { projectStatuses } from '#shared/domain/projects/project-status.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { People } from '#web/components/people/people.tsx';
import { ProjectStatusTag } from '#web/components/projects/status-tag.tsx';
import type { Column } from '#web/ui/data-table.tsx';
import { Count } from '#web/ui/tag.tsx';
import { Time } from '#web/ui/time.tsx';
import { localDay } from '#web/ui/today.ts';
import { shortTypeLabel } from './variety.ts';

export interface ProjectColumn extends Column<Project> {
  /** The only fields that the column may read, since the list fetches no others. */
  fields: (keyof Project)[];
  csv: (project: Project) => CsvCell;
}

/** A column that shows, sorts by and exports the same text. */
export const textColumn = (
  header: string,
  field: keyof Project,
  text: (project: Project) => string,
  width?: string,
): ProjectColumn => ({
  header,
  width,
  fields: [field],
  cell: (project) => (
    <Span color="fg.muted" title={text(project)}>
      {text(project)}
    </Span>
  ),
  sortBy: text,
  csv: text,
});

export const peopleColumn = (
  field: 'assignees' | 'reviewer',
  type: ProjectType = 'audit',
): ProjectColumn => ({
  header: projectLabels(type)[field],
  width: '12%',
  fields: [field],
  cell: (project) => <People emails={project[field]} />,
  csv: (project) => project[field].join(', '),
});

export const timeColumn = (header: string, field: 'created' | 'updated'): ProjectColumn => ({
  header,
  width: '7.25rem',
  align: 'end',
  fields: [field],
  cell: (project) => (
    <Span color="fg.muted">
      <Time at={project[field]} />
    </Span>
  ),
  sortBy: (project) => project[field],
  csv: (project) => formatDate(localDay(project[field])),
});

export const categoryColumn = (type: ProjectType) =>
  textColumn(projectLabels(type).tags, 'tags', ({ tags }) => tags.map(optionLabel).join(', '), '15%');

export const nameColumn: ProjectColumn = {
  header: 'Name',
  fields: ['name', 'abbreviation'],
  cell: ({ pid, name, abbreviation }) => (
    <HStack>
      <Span asChild truncate fontWeight="medium">
        <Link to={paths.project(pid)} title={name}>
          {name}
        </Link>
      </Span>
      <Count flexShrink="0" hideBelow="2xl">
        {abbreviation}
      </Count>
    </HStack>
  ),
  sortBy: ({ name }) => name,
  csv: ({ name }) => name,
};

export const typeColumn = textColumn('Type', 'type', ({ type }) => shortTypeLabel(type), '4.5rem');

export const statusColumn: ProjectColumn = {
  header: 'Status',
  width: '8rem',
  fields: ['status'],
  cell: ({ status }) => <ProjectStatusTag status={status} />,
  sortBy: ({ status }) => keysOf(projectStatuses).indexOf(status),
  csv: ({ status }) => projectStatuses[status].label,
};

export const scheduleColumn: ProjectColumn = {
  ...textColumn('Schedule', 'schedule', ({ schedule }) => formatSchedule(schedule), '12rem'),
  sortBy: ({ schedule }) => schedule.join(),
};

export const locColumn: ProjectColumn = {
  header: 'Total LOC',
  width: '6.5rem',
  align: 'end',
  fields: ['loc'],
  cell: ({ loc }) => loc > 0 && <Span color="fg.muted">{loc.toLocaleString('en-US')}</Span>,
  sortBy: ({ loc }) => loc,
  csv: ({ loc }) => loc,
};
