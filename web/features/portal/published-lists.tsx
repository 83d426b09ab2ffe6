import { Box, Flex, Span, Stack } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { portalApi } from '#shared/contracts/portal.ts';
import { findingPlace } from '#shared/domain/comments/comment.ts';
import { countOf, formatDate } from '#shared/domain/common/format.ts';
import { findingDefaults, findingStatuses } from '#shared/domain/findings/finding.ts';
import { priorityOf } from '#shared/domain/findings/severity.ts';
import type { PortalFinding } from '#shared/domain/portal/portal.ts';
import { idsOf, type PortalVersion, type Vulnerability } from '#shared/domain/portal/portal.ts';
import { explorerUrl } from '#shared/domain/projects/incident.ts';
import { reportTypes } from '#shared/domain/reports/report-labels.ts';
import { useAction } from '#web/api/mutations.ts';
import { AttachedLink } from '#web/components/attachments/attached.tsx';
import { FindingTitle } from '#web/components/findings/finding-title.tsx';
import { SeverityTag } from '#web/components/findings/severity-tag.tsx';
import { Button } from '#web/ui/button.tsx';
import { Fold } from '#web/ui/fold.tsx';
import { Panel, Section } from '#web/ui/page.tsx';
import { saveFile } from '#web/ui/save-file.ts';
import { Count, Tag } from '#web/ui/tag.tsx';
import { Conversation } from './conversation.tsx';
import { IssuesMenu } from './issues-menu.tsx';
import { useVisit } from './visit.ts';

async function download(texts: Record<string, string>): Promise<void> {
  const { strToU8, zipSync } = await import('fflate');
  const files = Object.entries(texts).map(([path, text]) => [path, strToU8(text)]);
  saveFile('proofs-of-concept.zip', new Blob([zipSync(Object.fromEntries(files))]));
}

/** The published findings' proofs, as a folder that runs, and as files for the client's own repository. */
function ProofsButton({ findings }: { findings: readonly PortalFinding[] }) {
  const { pid, client } = useVisit();
  const { mutate, isPending } = useAction(
    async () => download(await client.call(portalApi.proofs, { params: { pid } })),
    { failure: 'Download Failed' },
  );
  if (!findings.some(({ poc }) => poc)) return null;
  return (
    <Button size="xs" loading={isPending} onClick={() => mutate()}>
      <Download /> Proofs of concept
    </Button>
  );
}

export type FindingText = (finding: PortalFinding) => ReactNode;

const Title = ({ children }: { children: ReactNode }) => (
  <Span flex="1" minW="0" fontWeight="medium" overflowWrap="anywhere">
    {children}
  </Span>
);

function List({ title, actions, children }: { title: string; actions?: ReactNode; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <Section title={title} actions={actions}>
      <Panel as="ul" bg="bg" divideY="1px">
        {children}
      </Panel>
    </Section>
  );
}

function FileButton({ of, format, label }: { of: PortalVersion; format: 'pdf' | 'docx'; label: string }) {
  const { pid, client } = useVisit();
  async function download() {
    const blob = await client.call(portalApi.file, {
      params: { pid },
      query: { version: of.version, format },
    });
    if (!blob) throw new Error('It is still being made. Try again in a moment.');
    saveFile(`${of.name}.${format}`, blob);
  }
  const { mutate, isPending } = useAction(download, { failure: 'Download Failed' });
  return (
    <Button
      size="xs"
      aria-label={`Download version ${of.version} as ${label}`}
      loading={isPending}
      onClick={() => mutate()}
    >
      <Download /> {label}
    </Button>
  );
}

const messageCount = (count: number) =>
  count > 0 && (
    <Count hideBelow="sm" flexShrink="0">
      {countOf(count, 'message')}
    </Count>
  );

const asFinding = ({ id: fid, transactions, references, ...texts }: Vulnerability): PortalFinding => ({
  ...findingDefaults,
  ...texts,
  fid,
  references: [
    ...references,
    ...transactions.map((each) => ({ value: explorerUrl(each), description: 'Transaction' })),
  ],
});

export function PublishedLists({ textOf }: { textOf: FindingText }) {
  const { findings, versions, vulnerabilities, comments } = useVisit().view;
  const onFinding = (fid: string) =>
    comments.filter(({ version, location }) => !version && location === findingPlace(fid));
  const body = (finding: PortalFinding) => (
    <Box px={{ base: '4', md: '11' }} pt="2" pb="5">
      {textOf(finding)}
    </Box>
  );
  return (
    <Stack gap="8">
      <List title="Vulnerability reports">
        {vulnerabilities.map((each) => (
          <Fold
            key={each.id}
            summary={
              <>
                <Title>
                  <FindingTitle>{each.title}</FindingTitle>
                </Title>
                {each.severity && <SeverityTag severity={each.severity} />}
              </>
            }
          >
            {body(asFinding(each))}
          </Fold>
        ))}
      </List>
      <List title="Reports">
        {versions
          .toSorted((a, b) => b.version - a.version)
          .map((each) => (
            <Fold
              key={each.version}
              summary={
                <>
                  <Title>
                    {reportTypes[each.type].label}{' '}
                    <Count display={{ base: 'block', sm: 'inline' }} ms={{ sm: '1' }}>
                      Version {each.version} · {formatDate(each.created)}
                    </Count>
                  </Title>
                  {messageCount(comments.filter(({ version }) => version === each.version).length)}
                </>
              }
              actions={
                <Flex direction={{ base: 'column', sm: 'row' }} gap="1.5" pe="4" py="1">
                  <FileButton of={each} format="pdf" label="PDF" />
                  <FileButton of={each} format="docx" label="Word" />
                </Flex>
              }
            >
              <Flex wrap="wrap" gap="1.5" px={{ base: '4', md: '11' }} pb="3" _empty={{ display: 'none' }}>
                {each.evidence?.map(({ id, name }) => (
                  <AttachedLink key={id} id={id}>
                    {name}
                  </AttachedLink>
                ))}
              </Flex>
              <Conversation version={each.version} />
            </Fold>
          ))}
      </List>
      <List
        title="Findings"
        actions={
          <Flex gap="2" wrap="wrap" justify="end">
            <ProofsButton findings={findings} />
            <IssuesMenu findings={findings} />
          </Flex>
        }
      >
        {findings
          .toSorted((a, b) => priorityOf(a.severity) - priorityOf(b.severity))
          .map((each) => (
            <Fold
              key={each.fid}
              summary={
                <>
                  <Title>
                    {each.id && (
                      <Count me="2" fontFamily="mono">
                        {idsOf(each)}
                      </Count>
                    )}
                    <FindingTitle>{each.title}</FindingTitle>
                  </Title>
                  {messageCount(onFinding(each.fid).length)}
                  <Tag color="transparent" hideBelow="sm">
                    {findingStatuses[each.status].label}
                  </Tag>
                  <Flex w={{ sm: '24' }} justify="end" flexShrink="0">
                    <SeverityTag severity={each.severity} />
                  </Flex>
                </>
              }
            >
              {body(each)}
              <Conversation fid={each.fid} />
            </Fold>
          ))}
      </List>
    </Stack>
  );
}
