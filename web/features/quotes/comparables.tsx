import { Link, Span } from '@chakra-ui/react';
import { Link as RouterLink } from 'react-router';
import type { QuoteEstimate } from '#shared/contracts/quote.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { type Column, DataTable } from '#web/ui/data-table.tsx';

type Comparable = QuoteEstimate['comparables'][number];

const figureColumn = (header: string, of: (project: Comparable) => number): Column<Comparable> => ({
  header,
  width: '6.5rem',
  align: 'end',
  cell: (project) => of(project).toLocaleString('en-US'),
  sortBy: of,
});

const columns: Column<Comparable>[] = [
  {
    header: 'Project',
    cell: ({ pid, name }) =>
      pid ? (
        <Link asChild>
          <RouterLink to={paths.project(pid)}>{name}</RouterLink>
        </Link>
      ) : (
        <Span color="fg.muted">A project you can't open</Span>
      ),
  },
  { header: 'Category', width: '22%', cell: ({ tags }) => <Span color="fg.muted">{tags?.join(', ')}</Span> },
  figureColumn('Lines', ({ loc }) => loc),
  figureColumn('Days', ({ days }) => days),
  figureColumn('Lines a day', ({ loc, days }) => Math.round(loc / days)),
];

/** The delivered projects behind a suggestion, the nearest first. */
export const Comparables = ({ projects }: { projects: Comparable[] }) =>
  projects.length > 0 && (
    <DataTable
      label="Comparable projects"
      columns={columns}
      rows={projects}
      rowKey={(project) => String(projects.indexOf(project))}
      mx="-1"
    />
  );
