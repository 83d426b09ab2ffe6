import { type ButtonProps, Flex, Link, Span, Stack, Text } from '@chakra-ui/react';
import { Link as RouterLink } from 'react-router';
import { versionApi } from '#shared/contracts/report.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { type Finding, reviewStatuses } from '#shared/domain/findings/finding.ts';
import {
  awaitedReviewers,
  blockingSignOff,
  overallReview,
  type Reviewers,
} from '#shared/domain/findings/review.ts';
import type { VersionContent, VersionHeader } from '#shared/domain/reports/report.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { confirm } from '#web/ui/dialog.tsx';
import { Notice } from '#web/ui/states.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { Time } from '#web/ui/time.tsx';

const BLOCKERS_SHOWN = 12;

export const SignOffTag = ({ header: { signOff, signable } }: { header: VersionHeader }) =>
  signOff === 'signedoff' ? (
    <Tag color="green">Signed off</Tag>
  ) : (
    <Tag color="transparent">{signable === false ? "Can't be signed" : 'Unsigned'}</Tag>
  );

export function Signature({ header: { signedBy, signedAt } }: { header: VersionHeader }) {
  const nameOf = useNameOf();
  if (!signedBy || !signedAt) return null;
  return (
    <>
      Signed by {nameOf(signedBy)}, <Time at={signedAt} />
    </>
  );
}

/** Shown to those who may sign, while the version is unsigned. */
export function SignOffButton({ header, ...rest }: ButtonProps & { header: VersionHeader }) {
  const { pid, version, name } = header;
  const signOff = useApiMutation(versionApi.signOff, {
    success: 'Version Signed Off',
    failure: 'Sign-off Failed',
    invalidates: [versionApi.list],
  });
  if (!useMay('sign-off') || header.signOff === 'signedoff') return null;
  async function sign() {
    const message = `You vouch for ${name} as it was when it was made. This can't be undone.`;
    if (await confirm({ title: `Sign off version ${version}?`, message, action: 'Sign off' }))
      signOff.mutate({ params: { pid, version: String(version) } });
  }
  return (
    <Button loading={signOff.isPending} onClick={sign} {...rest}>
      Sign off
    </Button>
  );
}

function Blocker({ finding, reviewers }: { finding: Finding; reviewers: Reviewers }) {
  const nameOf = useNameOf();
  const { pid, fid, id, title, editedSinceApproval } = finding;
  const verdict = overallReview(finding, reviewers);
  const awaited = awaitedReviewers(finding, reviewers).map(nameOf);
  return (
    <Flex as="li" gap="2">
      <Link asChild flexShrink="0" alignSelf="start" title={title}>
        <RouterLink to={paths.findings(pid, { fid })}>{id}</RouterLink>
      </Link>
      <Span color="fg.muted">
        {verdict
          ? reviewStatuses[verdict].label
          : `${editedSinceApproval ? 'Edited since approval. ' : ''}Awaits ${awaited.join(', ') || 'a review'}`}
      </Span>
    </Flex>
  );
}

/** Who signed a version, or who can, or what stands in the way. It is judged as it was when it was made. */
export function SignOffStatus({ header, content }: { header: VersionHeader; content: VersionContent }) {
  const nameOf = useNameOf();
  const signers = useProject().reviewer.map(nameOf).join(' or ');
  const blockers = blockingSignOff(content);
  if (header.signOff === 'signedoff')
    return (
      <Text>
        <Signature header={header} />
      </Text>
    );
  if (blockers.length > 0)
    return (
      <Notice tone="warning">
        This final version can't be signed off: {countOf(blockers.length, 'finding')} lacked approval when it
        was made. After their review, make a new version.
        <Stack as="ul" aria-label="Findings without approval" mt="2" gap="0.5">
          {blockers.slice(0, BLOCKERS_SHOWN).map((finding) => (
            <Blocker key={finding.id} finding={finding} reviewers={content.project} />
          ))}
          {blockers.length > BLOCKERS_SHOWN && <li>and {blockers.length - BLOCKERS_SHOWN} more</li>}
        </Stack>
      </Notice>
    );
  return (
    <>
      <Text color="fg.muted">
        {signers ? `Ready for ${signers} to sign.` : 'The project needs a reviewer to sign it.'}
      </Text>
      <SignOffButton header={header} variant="solid" />
    </>
  );
}
