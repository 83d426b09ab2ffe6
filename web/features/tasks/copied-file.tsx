import { Flex, Link, Span } from '@chakra-ui/react';
import { useMemo } from 'react';
import { Link as RouterLink } from 'react-router';
import { countOf } from '#shared/domain/common/format.ts';
import { type Copy, type CopyCount, originLabel } from '#shared/domain/similarity/similarity.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Lines } from '#web/components/projects/project-section.tsx';
import { SourceFileView } from '#web/components/sources/source-file.tsx';
import { Dialog, DialogBody } from '#web/ui/dialog.tsx';
import { Panel } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';

export const copyPalettes = { new: 'accent', project: 'gold', hacked: 'gold', library: 'grey' };

export const Swatch = ({ palette }: { palette: string }) => (
  <Span
    display="inline-block"
    flexShrink="0"
    boxSize="2"
    me="1.5"
    borderRadius="full"
    bg={`${palette}.solid`}
  />
);

function Origin({ copy }: { copy: Copy }) {
  const { kind, pid, source, path, lines, renamed } = copy;
  return (
    <li>
      <Span flex="1" truncate>
        <Swatch palette={copyPalettes[kind]} />
        {originLabel(copy)}{' '}
        {pid ? (
          <Link asChild>
            <RouterLink to={paths.code(pid, { source, file: path })}>{path}</RouterLink>
          </Link>
        ) : (
          <Span color="fg.muted">{path}</Span>
        )}
      </Span>
      <Count>
        {countOf(lines, 'line')}
        {renamed > 0 && `, ${renamed} with other names`}
      </Count>
    </li>
  );
}

/** A file with a bar beside each line, in the colour of where it is from. */
export function CopiedFile({ count, onClose }: { count: CopyCount; onClose: () => void }) {
  const { root = '', path } = splitFile(count.file);
  const marks = useMemo(
    () => [
      ...count.newRanges.map((range) => ({ ...range, palette: copyPalettes.new })),
      ...count.copies.flatMap(({ kind, ranges }) =>
        ranges.map((range) => ({ ...range, palette: copyPalettes[kind] })),
      ),
    ],
    [count],
  );
  return (
    <Dialog size="cover" title={path} onClose={onClose}>
      <DialogBody>
        <Lines aria-label="Where its lines are from" tabIndex={0} maxH="40" overflowY="auto" flexShrink="0">
          <li>
            <Span flex="1">
              <Swatch palette={copyPalettes.new} />
              New
            </Span>
            <Count>{countOf(count.new, 'line')}</Count>
          </li>
          {count.copies.map((copy, index) => (
            <Origin key={index} copy={copy} />
          ))}
        </Lines>
        <Flex asChild direction="column" flex="1" minH="0">
          <Panel>
            <SourceFileView root={root} path={path} marks={marks} />
          </Panel>
        </Flex>
      </DialogBody>
    </Dialog>
  );
}
