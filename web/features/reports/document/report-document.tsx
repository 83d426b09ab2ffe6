import { Box, Flex, Heading, Span, Stack } from '@chakra-ui/react';
import { memo, type ReactNode, useState } from 'react';
import { formatDate } from '#shared/domain/common/format.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { type ReportFields, reportTypes, type VersionContent } from '#shared/domain/reports/report.ts';
import { withNames } from '#shared/domain/reports/report-settings.ts';
import { FindingTitle } from '#web/components/findings/finding-title.tsx';
import { ReportCover } from '#web/components/reports/report-cover.tsx';
import { Panel } from '#web/ui/page.tsx';
import { Notice } from '#web/ui/states.tsx';
import { FindingBody } from './finding-body.tsx';
import { type Place, placeOfFinding } from './places.ts';
import type { ReportSection } from './sections.tsx';

/** Holds a place for its children until the reader scrolls close, so that a long report opens at once. */
function WhenNear({ children }: { children: ReactNode }) {
  const [near, setNear] = useState(false);
  if (near) return children;
  function watch(placeholder: HTMLElement) {
    const observer = new IntersectionObserver(
      (entries) => setNear(entries.some(({ isIntersecting }) => isIntersecting)),
      { scrollMargin: '800px' },
    );
    observer.observe(placeholder);
    return () => observer.disconnect();
  }
  return <Box ref={watch} h="80" />;
}

/** So many findings of a section are there from the start, where the browser's search finds them. */
const EAGER = 30;

/** What a reader adds to a place: a button beside its heading, and what shows below that. */
export type Annotate = (place: Place) => { button: ReactNode; notes: ReactNode };

function Part({
  place,
  heading,
  annotate,
  children,
}: {
  place: Place;
  heading: ReactNode;
  annotate?: Annotate;
  children: ReactNode;
}) {
  const { button, notes } = annotate?.(place) ?? {};
  return (
    <Stack as="section" id={place.anchor} aria-label={place.label} gap="3" scrollMarginTop="4">
      <Flex justify="space-between" align="start" gap="3">
        {heading}
        {button}
      </Flex>
      {notes}
      {children}
    </Stack>
  );
}

const Findings = memo(
  ({ findings, content, annotate }: { findings: Finding[]; content: VersionContent; annotate?: Annotate }) =>
    findings.map((finding, index) => {
      const place = placeOfFinding(finding);
      const body = (
        <FindingBody
          finding={finding}
          evidence={content.evidence}
          isPentest={content.project.type === 'pentest'}
        />
      );
      const heading = (
        <Heading as="h3" size="lg" lineHeight="1.5rem" overflowWrap="anywhere">
          <Span color="fg.subtle" fontWeight="medium">
            {finding.id}
          </Span>{' '}
          <FindingTitle>{finding.title}</FindingTitle>
        </Heading>
      );
      return (
        <Box key={place.anchor} mt="6">
          <Part place={place} heading={heading} annotate={annotate}>
            {index < EAGER ? body : <WhenNear>{body}</WhenNear>}
          </Part>
        </Box>
      );
    }),
);

interface DocumentProps {
  /** The working report has no `version` or `created`. */
  content: VersionContent & { version?: number; created?: number };
  /** The texts, which in a preview are ahead of those in `content`. */
  report: ReportFields;
  sections: ReportSection[];
  annotate?: Annotate;
}

/** A report as its client will read it. */
export function ReportDocument({ content, report, sections, annotate }: DocumentProps) {
  const { firm, settings, project, version, created } = content;
  const caveat = report.type !== 'final' && settings[`${report.type}Caveat`];
  const date = report.delivered ?? created;
  return (
    <Panel as="article" aria-label="Report" w="full" maxW="52rem" mx="auto" bg="bg">
      <ReportCover
        settings={settings}
        firm={firm.name}
        subject={project.name}
        title={reportTypes[report.type].label}
        facts={{
          'Prepared For': project.client,
          Date: date ? formatDate(date) : '',
          Version: `${version ?? 'Preview'}`,
        }}
      />
      <Stack gap="9" px="8" py="7">
        {caveat && (
          <Notice tone="warning" mb="-3">
            {withNames(caveat, { firm: firm.name, project: project.name })}
          </Notice>
        )}
        {sections.map(({ place, body, findings }) => (
          <Part
            key={place.anchor}
            place={place}
            annotate={annotate}
            heading={
              <Heading size="xl" lineHeight="1.5rem">
                {place.label}
              </Heading>
            }
          >
            {body}
            {findings.length > 0 && <Findings findings={findings} content={content} annotate={annotate} />}
          </Part>
        ))}
      </Stack>
    </Panel>
  );
}
