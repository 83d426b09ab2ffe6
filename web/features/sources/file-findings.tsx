import { Flex, Menu, Portal, Span } from '@chakra-ui/react';
import { ChevronDown } from 'lucide-react';
import { Link } from 'react-router';
import { countOf } from '#shared/domain/common/format.ts';
import { awaitsTriage, type Finding } from '#shared/domain/findings/finding.ts';
import { FindingTitle } from '#web/components/findings/finding-title.tsx';
import { bySeverity } from '#web/components/findings/severity-order.ts';
import { SeverityTag } from '#web/components/findings/severity-tag.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import type { Lines } from '#web/ui/code/lines.ts';
import type { Mark } from '#web/ui/code/marks.ts';
import { Panel } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';

export type FindingMark = Mark & { finding: Finding };

/** One mark for each line of this file on which a finding starts, the worst first. */
export const marksIn = (file: string, findings: readonly Finding[]): FindingMark[] =>
  findings.toSorted(bySeverity).flatMap((finding) => {
    const ends = new Map(
      finding.locations.filter((at) => at.file === file).map(({ start, end }) => [start.line, end.line]),
    );
    return [...ends].map(([start, end]) => ({
      start,
      end,
      finding,
      title: finding.title,
      palette: finding.severity ?? 'grey',
    }));
  });

/** The findings that start on one line, as links. */
export function LineFindings({ marks }: { marks: FindingMark[] }) {
  if (marks.length === 0) return null;
  return (
    <Panel bg="bg.panel" textStyle="sm" divideY="1px">
      {marks.map(({ finding }) => (
        <Flex key={finding.fid} asChild align="center" gap="2" px="2.5" py="1.5" _hover={{ bg: 'bg.muted' }}>
          <Link to={paths.findings(finding.pid, { fid: finding.fid })}>
            <SeverityTag severity={finding.severity} />
            <Span flex="1" truncate fontWeight="medium">
              <FindingTitle>{finding.title}</FindingTitle>
            </Span>
            <Count>{awaitsTriage(finding) ? 'To triage' : finding.id}</Count>
          </Link>
        </Flex>
      ))}
    </Panel>
  );
}

/** Every finding of the file, in the order of its lines. */
export function FileFindingsMenu({
  marks,
  onJump,
}: {
  marks: FindingMark[];
  onJump: (lines: Lines) => void;
}) {
  // A finding's first location is the statement at fault; the others are its context.
  const firsts = [...new Map(marks.toReversed().map((mark) => [mark.finding, mark])).values()].reverse();
  if (firsts.length === 0) return null;
  return (
    <Menu.Root positioning={{ placement: 'bottom-end' }} lazyMount unmountOnExit>
      <Menu.Trigger asChild>
        <Button size="xs" variant="ghost">
          {countOf(firsts.length, 'finding')} <ChevronDown />
        </Button>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content w="lg" maxH="96">
            {firsts
              .toSorted((a, b) => a.start - b.start)
              .map(({ finding, start, end }) => (
                <Menu.Item key={finding.fid} value={finding.fid} onSelect={() => onJump({ start, end })}>
                  <Count minW="9">L{start}</Count>
                  <Span flex="1" truncate>
                    <FindingTitle>{finding.title}</FindingTitle>
                  </Span>
                  <SeverityTag severity={finding.severity} />
                </Menu.Item>
              ))}
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}
