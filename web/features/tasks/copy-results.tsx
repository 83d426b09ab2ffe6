import { Box, Flex, Link, Span } from '@chakra-ui/react';
import { FileSearch } from 'lucide-react';
import { useMemo, useState } from 'react';
import { type CopyCount, originLabel } from '#shared/domain/similarity/similarity.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import type { Task } from '#shared/domain/tasks/task.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { FilePath } from '#web/components/sources/file-path.tsx';
import { Button } from '#web/ui/button.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { Count } from '#web/ui/tag.tsx';
import { CopiedFile, copyPalettes, Swatch } from './copied-file.tsx';
import { numberColumn } from './line-count-results.tsx';
import { ownCodeIn } from './own-code.ts';
import { useResults } from './results.ts';

const shares = [
  { key: 'new', label: 'new', palette: copyPalettes.new },
  { key: 'earlier', label: 'from earlier projects', palette: copyPalettes.project },
  { key: 'library', label: 'from libraries', palette: copyPalettes.library },
] as const;

function Totals({ counts }: { counts: CopyCount[] }) {
  const totals = shares.map((share) => ({
    ...share,
    lines: counts.reduce((sum, count) => sum + count[share.key], 0),
  }));
  return (
    <Box role="group" aria-label="Code lines" px="5" pb="2">
      <Flex h="2" gap="0.5" borderRadius="full" overflow="hidden">
        {totals.map(
          ({ key, palette, lines }) =>
            lines > 0 && <Box key={key} bg={`${palette}.solid`} style={{ flexGrow: lines }} />,
        )}
      </Flex>
      <Flex gap="5" mt="2" wrap="wrap" color="fg.muted">
        {totals.map(({ key, label, palette, lines }) => (
          <Span key={key}>
            <Swatch palette={palette} />
            <Span color="fg" fontWeight="medium">
              {lines.toLocaleString('en-US')}
            </Span>{' '}
            {label}
          </Span>
        ))}
      </Flex>
    </Box>
  );
}

const mainOrigin = ({ copies: [first] }: CopyCount) => (first ? originLabel(first) : '');

function CopyTable({ all }: { all: CopyCount[] }) {
  const [open, setOpen] = useState<CopyCount>();
  const [showsAll, setShowsAll] = useState(false);
  const own = useMemo(() => ownCodeIn(all), [all]);
  const hasChoice = own.length > 0 && own.length < all.length;
  const counts = hasChoice && !showsAll ? own : all;
  const columns: Column<CopyCount>[] = [
    {
      header: 'File',
      sortBy: ({ file }) => file,
      cell: (count) => (
        <Link as="button" display="block" maxW="full" color="fg" onClick={() => setOpen(count)}>
          <FilePath path={splitFile(count.file).path} />
        </Link>
      ),
    },
    {
      header: 'Mostly from',
      sortBy: mainOrigin,
      cell: (count) => <Span color="fg.muted">{mainOrigin(count)}</Span>,
    },
    ...(['Code', 'Library', 'Earlier', 'New'] as const).map((header) => ({
      ...numberColumn<CopyCount>(header, (count) => count[header.toLowerCase() as Lowercase<typeof header>]),
      width: '5.5rem',
    })),
  ];
  return (
    <>
      {hasChoice && (
        <Flex role="group" aria-label="Files" gap="0.5" px="3" pb="3">
          {[own, all].map((files) => (
            <Button
              key={files.length}
              size="xs"
              variant={files === counts ? 'subtle' : 'ghost'}
              aria-pressed={files === counts}
              onClick={() => setShowsAll(files === all)}
            >
              {files === all ? 'All files' : 'Own code'} <Count>{files.length}</Count>
            </Button>
          ))}
        </Flex>
      )}
      {counts.length > 0 && <Totals counts={counts} />}
      <DataTable
        label="Copied and new lines by file"
        rows={counts}
        columns={columns}
        rowKey={({ file }) => file}
        initialSort={{ header: 'New', descending: true }}
        onRowClick={setOpen}
        empty={<EmptyState icon={FileSearch} title="No file is in a language that Assay counts" />}
      />
      {open && <CopiedFile count={open} onClose={() => setOpen(undefined)} />}
    </>
  );
}

/** For each file, the lines that are copies and those that are new. A file opens with its lines marked. */
export function CopyResults({ task }: { task: Task }) {
  return <Loaded query={useResults(task.tid, 'cloc2')}>{(all) => <CopyTable all={all} />}</Loaded>;
}
