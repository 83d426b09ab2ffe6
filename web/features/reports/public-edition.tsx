import { Text } from '@chakra-ui/react';
import { useNavigate } from 'react-router';
import { findingApi } from '#shared/contracts/finding.ts';
import { versionApi } from '#shared/contracts/report.ts';
import { countOf } from '#shared/domain/common/format.ts';
import type { VersionContent, VersionHeader } from '#shared/domain/reports/report.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useMay } from '#web/api/project.ts';
import { useApiList } from '#web/api/queries.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { Section } from '#web/ui/page.tsx';

/** Offers authors the public edition of a signed version, and says how much it would hold. */
export function PublicEdition({ header, content }: { header: VersionHeader; content: VersionContent }) {
  const { pid, version, signOff, editionOf } = header;
  const navigate = useNavigate();
  const current = useApiList(findingApi.list, { params: { pid } }).data;
  const create = useApiMutation(versionApi.create, {
    success: 'Public Edition Made',
    failure: 'Public Edition Failed',
    invalidates: [versionApi.list],
  });
  if (!useMay('author') || signOff !== 'signedoff' || editionOf || !current) return null;

  const fids = new Set(current.filter((each) => each.public && !each.deleted).map(({ fid }) => fid));
  const cleared = content.findings.filter(({ fid }) => fids.has(fid)).length;
  const total = content.findings.length;
  const make = () =>
    create.mutate(
      { params: { pid }, body: { editionOf: version } },
      { onSuccess: (made) => navigate(paths.version(pid, made.version)) },
    );
  return (
    <Section title="Public edition">
      <Text color="fg.muted">
        Cleared for public release: {cleared} of {countOf(total, 'finding')}. The edition holds only those, as
        they read in this version.
      </Text>
      <Button loading={create.isPending} disabled={cleared === 0 && total > 0} onClick={make}>
        Make public edition
      </Button>
    </Section>
  );
}
