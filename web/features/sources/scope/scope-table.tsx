import { chakra, Flex, Span } from '@chakra-ui/react';
import { ChevronDown, ChevronRight, FileCode, SearchX } from 'lucide-react';
import { useMemo, useState } from 'react';
import { Link } from 'react-router';
import { coveredShare, type FileCoverage } from '#shared/domain/pocs/suite.ts';
import { fileId } from '#shared/domain/sources/location.ts';
import { type LineRange, linesIn, mergeRanges } from '#shared/domain/sources/reading.ts';
import type { ScopeFile } from '#shared/domain/sources/scope.ts';
import { totalLoc } from '#shared/domain/sources/scope.ts';
import { rootOf, type Source } from '#shared/domain/sources/source.ts';
import { useEngagement, useMay } from '#web/api/project.ts';
import { useReadMarks } from '#web/api/reading.ts';
import { useEditScope } from '#web/api/scope.ts';
import { useFiles } from '#web/api/source.ts';
import { useTestCoverage } from '#web/api/task-list.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { buildTree, flatten, startsOpen, type TreeNode } from '#web/components/sources/tree.ts';
import { CheckBox } from '#web/ui/check-box.tsx';
import { copy } from '#web/ui/copy.ts';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { Meter } from '#web/ui/meter.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { Count } from '#web/ui/tag.tsx';
import { ScheduleButton } from './schedule-button.tsx';
import { AssigneesMenu, StatusMenu } from './work-menus.tsx';

/** Gives how many lines some of a source's files have, and the part of them that anyone has read. */
function useReadLines(source: Source) {
  const root = rootOf(source);
  const all = useFiles(source).data;
  const marks = useReadMarks().data;
  return useMemo(() => {
    const lengths = new Map(all?.map(({ path, lines }) => [fileId(root, path), lines]));
    const read = new Map<string, LineRange[]>();
    for (const { id, ranges } of marks ?? []) read.set(id, mergeRanges([...(read.get(id) ?? []), ...ranges]));
    return (files: ScopeFile[]) => ({
      done: linesIn(files.flatMap(({ id }) => read.get(id) ?? [])),
      whole: files.reduce((sum, { id }) => sum + (lengths.get(id) ?? 0), 0),
    });
  }, [root, all, marks]);
}

const Name = chakra('button', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: '1.5',
    minW: '0',
    cursor: 'pointer',
    '& > svg': { color: 'fg.subtle', boxSize: '3.5' },
  },
});

const inScope = ({ scope }: TreeNode) => scope.filter(({ selected }) => selected);

/** What the client's tests run of the files in scope. */
function testedColumns(coverage: FileCoverage[]): Column<TreeNode>[] {
  const byFile = new Map(coverage.map((file) => [file.file, file]));
  return (['lines', 'branches'] as const).map((what) => ({
    header: what === 'lines' ? 'Tested lines' : 'Branches',
    width: '7.5rem',
    cell(node) {
      const share = coveredShare(inScope(node).flatMap(({ id }) => byFile.get(id) ?? []))[what];
      return (
        share !== undefined && (
          <Meter aria-label={`Tested ${what} of ${node.name}`} done={share} whole={100} />
        )
      );
    },
  }));
}

function Checksum({ checksum }: ScopeFile) {
  return (
    <Name
      type="button"
      title={`Copy ${checksum}`}
      fontFamily="mono"
      textStyle="xs"
      color="fg.muted"
      onClick={() => copy(checksum, 'SHA-256')}
    >
      {checksum.slice(0, 8)}
    </Name>
  );
}

interface ScopeTableProps {
  source: Source;
  files: ScopeFile[];
  /** `files` are only some of the source's, so every folder starts open. */
  filtered: boolean;
}

/** Files under their folders. What is set on a folder, or on the top row, is set on all the files under it. */
export function ScopeTable({ source, files, filtered }: ScopeTableProps) {
  const engagement = useEngagement();
  const mayEdit = useMay('edit');
  const { toggle } = useEditScope();
  const readLines = useReadLines(source);
  const coverage = useTestCoverage(rootOf(source));
  const [openAtFirst] = useState(() => startsOpen(files).add(''));
  const [opened, setOpened] = useState<ReadonlyMap<string, boolean>>(new Map());
  const isOpen = ({ path }: TreeNode) => opened.get(path) ?? (filtered || openAtFirst.has(path));

  const top = useMemo((): TreeNode => {
    const byPath = new Map(files.map((file) => [file.path, file]));
    const name = filtered ? 'All matching files' : 'All files';
    return {
      path: '',
      name,
      level: 0,
      children: buildTree([...byPath.keys()], byPath),
      scope: files,
      findings: new Set(),
    };
  }, [files, filtered]);

  function nameCell(node: TreeNode) {
    const { path, name, level, children, scope } = node;
    const chosen = inScope(node).length;
    return (
      <Flex align="center" gap="2" color={chosen > 0 ? undefined : 'fg.muted'}>
        <CheckBox
          aria-label={`${name} in scope`}
          checked={chosen === scope.length}
          mixed={chosen > 0 && chosen < scope.length}
          disabled={!mayEdit}
          style={{ marginInlineEnd: level * 16 }}
          onChange={() => toggle(scope)}
        />
        {children ? (
          <Name
            type="button"
            aria-expanded={isOpen(node)}
            fontWeight="medium"
            onClick={() => setOpened(new Map(opened).set(path, !isOpen(node)))}
          >
            {isOpen(node) ? <ChevronDown /> : <ChevronRight />}
            <Span truncate>{name}</Span>
            <Count ms="1">
              {chosen} of {scope.length}
            </Count>
          </Name>
        ) : (
          <Name asChild _hover={{ color: 'accent.fg' }}>
            <Link to={paths.code(engagement, { source: source.sid, file: path })} title={path}>
              <FileCode />
              <Span truncate>{name}</Span>
            </Link>
          </Name>
        )}
      </Flex>
    );
  }

  /** A cell about work, of which there is none outside the scope. */
  const work = (header: string, width: string, Cell: typeof StatusMenu): Column<TreeNode> => ({
    header,
    width,
    cell: (node) => inScope(node).length > 0 && <Cell name={node.name} files={inScope(node)} />,
  });

  const columns: Column<TreeNode>[] = [
    { header: 'In scope', cell: nameCell },
    {
      header: 'Code lines',
      width: '6.25rem',
      align: 'end',
      cell: ({ scope }) => {
        const counts = scope.some(({ selected }) => selected);
        const loc = counts ? totalLoc(scope) : scope.reduce((sum, file) => sum + file.loc, 0);
        return <Span color={counts ? undefined : 'fg.subtle'}>{loc.toLocaleString('en-US')}</Span>;
      },
    },
    {
      header: 'SHA-256',
      width: '6rem',
      cell: ({ children, scope: [file] }) => !children && file && <Checksum {...file} />,
    },
    work('Assignees', '9.5rem', AssigneesMenu),
    work('Schedule', '8.5rem', ScheduleButton),
    work('Status', '7.5rem', StatusMenu),
    {
      header: 'Read',
      width: '7.5rem',
      cell: (node) =>
        inScope(node).length > 0 && (
          <Meter aria-label={`Read of ${node.name}`} {...readLines(inScope(node))} />
        ),
    },
  ];

  if (coverage) columns.push(...testedColumns(coverage));

  if (files.length === 0)
    return (
      <EmptyState icon={SearchX} title={filtered ? 'No files match' : 'This source has no code files'} />
    );
  return (
    <DataTable
      label="Scope"
      columns={columns}
      rows={flatten([top], isOpen)}
      rowKey={({ path }) => path}
      css={{ '& table': { minW: coverage ? '72rem' : '62rem' } }}
    />
  );
}
