import { Flex, Link, Stack } from '@chakra-ui/react';
import { lazy, memo, Suspense } from 'react';
import { Link as RouterLink } from 'react-router';
import { attachmentUrl, isImage } from '#shared/domain/attachments/attachment.ts';
import { categoryLabels } from '#shared/domain/findings/category.ts';
import { type Finding, findingLabels, findingStatuses } from '#shared/domain/findings/finding.ts';
import type { PortalFinding } from '#shared/domain/portal/portal.ts';
import type { VersionContent } from '#shared/domain/reports/report.ts';
import { formatLocation } from '#shared/domain/sources/location.ts';
import { AttachedImage, AttachedLink } from '#web/components/attachments/attached.tsx';
import { SeverityTag } from '#web/components/findings/severity-tag.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { ExternalLink } from '#web/ui/external-link.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { facts, Mono, mono, prose, stacked, table, titled } from './parts.tsx';

const CvssScore = lazy(() => import('./cvss-score.tsx'));

const account = ['introduction', 'description', 'impact', 'reproduce', 'proofOfConcept'] as const;

interface FindingBodyProps {
  /** With its `pid`, its locations are links into the code. */
  finding: PortalFinding & Partial<Finding>;
  evidence: VersionContent['evidence'];
  isPentest: boolean;
}

function evidenceList({ finding, evidence }: FindingBodyProps) {
  const texts = [...account, 'recommendation' as const, 'alleviation' as const].map(
    (field) => finding[field],
  );
  const files = evidence.filter(
    ({ id, fid }) => fid === finding.fid && !texts.some((text) => text.includes(attachmentUrl(id))),
  );
  return (
    files.length > 0 && (
      <Stack align="start">
        {files.map(({ id, name, contentType }) =>
          isImage({ contentType }) ? (
            <AttachedImage key={id} id={id} name={name} />
          ) : (
            <AttachedLink key={id} id={id}>
              {name}
            </AttachedLink>
          ),
        )}
      </Stack>
    )
  );
}

/** What a client reads of a finding, below its title. */
export const FindingBody = memo((props: FindingBodyProps) => {
  const { finding, isPentest } = props;
  const { pid, cvss, cwe, swc = [], locations, pentestLocations, references } = finding;
  return stacked(
    <Flex wrap="wrap" gap="1.5">
      <SeverityTag severity={finding.severity} />
      <Tag color="transparent">{findingStatuses[finding.status].label}</Tag>
      {finding.category.map((category) => (
        <Tag key={category}>{categoryLabels[category]}</Tag>
      ))}
    </Flex>,
    facts({
      CVSS: cvss && (
        <>
          <Suspense>
            <CvssScore vector={cvss} />
          </Suspense>
          <Mono color="fg.muted">{cvss}</Mono>
        </>
      ),
      Weakness: [...cwe, ...swc].join(', '),
      Locations:
        locations.length > 0 &&
        locations.map((location, index) =>
          pid ? (
            <Link key={index} asChild display="block">
              <RouterLink to={paths.location(pid, location)}>{mono(formatLocation(location))}</RouterLink>
            </Link>
          ) : (
            <div key={index}>{mono(formatLocation(location))}</div>
          ),
        ),
    }),
    table(
      ['Target', 'Parameter', 'Note'],
      pentestLocations.map(({ method = '', target, parameter = '', note }) => [
        mono(`${method} ${target}`),
        mono(parameter),
        note,
      ]),
    ),
    ...account.map((field) => titled(findingLabels[field], prose(finding[field]))),
    titled('Evidence', evidenceList(props)),
    titled(findingLabels.recommendation, prose(finding.recommendation)),
    titled(isPentest ? 'Retest Result' : findingLabels.alleviation, prose(finding.alleviation)),
    titled(
      findingLabels.references,
      references.length > 0 &&
        references.map(({ value, description }, index) => (
          <Flex key={index} columnGap="1" wrap="wrap">
            {description && `${description}:`} <ExternalLink href={value} />
          </Flex>
        )),
    ),
  );
});
