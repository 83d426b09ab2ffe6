import { Link, Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Link as RouterLink } from 'react-router';
import { keysOf } from '#shared/domain/common/fields.ts';
import {
  type ClientTest,
  coveredShare,
  type FileCoverage,
  testedText,
  testStatuses,
  testTally,
} from '#shared/domain/pocs/suite.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import type { Task } from '#shared/domain/tasks/task.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { FilePath } from '#web/components/sources/file-path.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { Meter } from '#web/ui/meter.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { useResults } from './results.ts';

function CodeLink({ task, file, children }: { task: Task; file: string; children: ReactNode }) {
  const { root, path } = splitFile(file);
  return (
    <Link asChild display="block" truncate color="fg">
      <RouterLink to={paths.code(task, { source: root, file: path })}>{children}</RouterLink>
    </Link>
  );
}

const testColumns = (task: Task): Column<ClientTest>[] => [
  {
    header: 'Result',
    width: '6.5rem',
    sortBy: ({ status }) => keysOf(testStatuses).indexOf(status),
    cell: ({ status }) => <Tag color={testStatuses[status].color}>{testStatuses[status].label}</Tag>,
  },
  {
    header: 'Test',
    sortBy: ({ contract, name }) => `${contract}.${name}`,
    cell: ({ file, contract, name }) => (
      <CodeLink task={task} file={file}>
        <Span color="fg.muted">{contract}.</Span>
        {name}
      </CodeLink>
    ),
  },
  {
    header: 'Reason',
    width: '55%',
    cell: ({ reason }) => (
      <Span color="fg.muted" title={reason}>
        {reason}
      </Span>
    ),
  },
];

export function TestResults({ task }: { task: Task }) {
  return (
    <Loaded query={useResults(task.tid, 'tests')}>
      {(tests) => (
        <>
          <Text px="5" pb="1" color="fg.muted">
            {testTally(tests)}
          </Text>
          <DataTable
            label="Tests"
            rows={tests}
            columns={testColumns(task)}
            rowKey={({ file, contract, name }) => `${file}:${contract}.${name}`}
            initialSort={{ header: 'Result' }}
          />
        </>
      )}
    </Loaded>
  );
}

function shareColumn(header: string, what: 'lines' | 'branches'): Column<FileCoverage> {
  return {
    header,
    width: '11rem',
    sortBy: (file) => coveredShare([file])[what] ?? 101,
    cell(file) {
      const share = coveredShare([file])[what];
      return share !== undefined && <Meter aria-label={header} done={share} whole={100} />;
    },
  };
}

const coverageColumns = (task: Task): Column<FileCoverage>[] => [
  {
    header: 'File',
    sortBy: ({ file }) => file,
    cell: ({ file }) => (
      <CodeLink task={task} file={file}>
        <FilePath path={splitFile(file).path} />
      </CodeLink>
    ),
  },
  shareColumn('Lines', 'lines'),
  shareColumn('Branches', 'branches'),
];

export function CoverageResults({ task }: { task: Task }) {
  return (
    <Loaded query={useResults(task.tid, 'testCoverage')}>
      {(files) => (
        <>
          <Text px="5" pb="1" color="fg.muted">
            {files.length > 0 ? `The tests run ${testedText(files)}.` : 'This run measured no coverage.'}
          </Text>
          <DataTable
            label="Coverage"
            rows={files}
            columns={coverageColumns(task)}
            rowKey={({ file }) => file}
            initialSort={{ header: 'Lines' }}
          />
        </>
      )}
    </Loaded>
  );
}
