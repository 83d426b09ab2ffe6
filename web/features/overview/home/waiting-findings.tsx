import { Box, Flex, Span } from '@chakra-ui/react';
import { ArrowRight } from 'lucide-react';
import { Link } from 'react-router';
import { countOf } from '#shared/domain/common/format.ts';
import { FindingTitle } from '#web/components/findings/finding-title.tsx';
import { SeverityTag } from '#web/components/findings/severity-tag.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { Panel, Section } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';
import { type MyProject, Row } from './rows.tsx';

const queues = {
  triage: { title: 'To triage', verb: 'Triage', field: 'toTriage' },
  review: { title: 'To review', verb: 'Review', field: 'toReview' },
} as const;

/** For each project, its most urgent findings and the way into its whole queue. */
export function WaitingFindings({ projects, view }: { projects: MyProject[]; view: keyof typeof queues }) {
  const { title, verb, field } = queues[view];
  const waiting = projects.filter((project) => project[field].count > 0);
  if (waiting.length === 0) return null;
  return (
    <Section title={title}>
      {waiting.map(({ pid, name, [field]: { count, first } }) => (
        <Panel key={pid} divideY="1px" divideColor="border.muted">
          <Row asChild bg="bg.subtle" fontWeight="medium" _hover={{ bg: 'bg.muted' }}>
            <Link to={paths.findings(pid, { view })}>
              <Span flex="1" truncate>
                {name}
              </Span>
              <Flex align="center" gap="1" color="accent.fg">
                {verb} {countOf(count, 'finding')} <ArrowRight />
              </Flex>
            </Link>
          </Row>
          {first.map(({ fid, id, title, severity }) => (
            <Row key={fid} asChild>
              <Link to={paths.findings(pid, { view, fid })} title={title}>
                <Box w="5.5rem" flexShrink="0">
                  <SeverityTag severity={severity} />
                </Box>
                <Span flex="1" truncate>
                  <FindingTitle>{title}</FindingTitle>
                </Span>
                {id && <Count>{id}</Count>}
              </Link>
            </Row>
          ))}
        </Panel>
      ))}
    </Section>
  );
}
