import { Stack } from '@chakra-ui/react';
import { memo, useRef } from 'react';
import { useLocation } from 'react-router';
import type { Activity } from '#shared/domain/activity/activity.ts';
import { findingPlace } from '#shared/domain/comments/comment.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { useProject } from '#web/api/project.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Entry } from '#web/features/activity/entry.tsx';
import { Attachments } from '#web/features/attachments/attachments.tsx';
import { CommentThreads } from '#web/features/comments/comment-threads.tsx';
import { FindingsScreen } from '#web/features/findings/findings-screen.tsx';
import { FindingHistory } from '#web/features/findings/history.tsx';
import { useFindings } from '#web/features/findings/queries.ts';
import { ReviewButton } from '#web/features/findings/score/review-button.tsx';
import { ExportMenu } from '#web/features/imports/export-menu.tsx';
import { ImportButton } from '#web/features/imports/import-dialog.tsx';
import { ProofSection } from '#web/features/pocs/proof-section.tsx';
import { PublishButton } from '#web/features/portal/publishing/publish-button.tsx';
import { useHotkeys } from '#web/ui/hotkeys.ts';
import { Section } from '#web/ui/page.tsx';

/** In its own history, a finding needs no name or link. */
const untitled = (entry: Activity) =>
  entry.type === 'finding' ? { ...entry, title: '', pid: undefined } : entry;

/** A finding's files, comments and history. */
function FindingRecord({ finding }: { finding: Finding }) {
  const project = useProject();
  const comments = useRef<HTMLDivElement>(null);
  useHotkeys({ c: () => [...(comments.current?.querySelectorAll('textarea') ?? [])].at(-1)?.focus() });
  return (
    <Stack gap="5" maxW="45.5rem" mx="5" mt="1" pt="5" pb="16" borderTopWidth="1px">
      <ProofSection finding={finding} />
      <Section title="Evidence">
        <Attachments project={project} fid={finding.fid} />
      </Section>
      <Section title="Comments">
        <div ref={comments}>
          <CommentThreads engagement={project} location={findingPlace(finding.fid)} />
        </div>
      </Section>
      <FindingHistory finding={finding}>
        {(entry) => <Entry key={entry.id} entry={untitled(entry)} projectType={project.type} />}
      </FindingHistory>
    </Stack>
  );
}

/** Memoised, as every key press renders the page again. */
const Actions = memo(() => (
  <>
    <ImportButton />
    <ExportMenu />
    {useProject().kind !== 'template' && (
      <>
        <PublishButton />
        <ReviewButton />
      </>
    )}
  </>
));

export default function ProjectFindingsPage() {
  // Triage changes the list and then the address. Following both here shows them in one render, not two.
  useLocation();
  return (
    <Loaded query={useFindings()}>
      {(findings) => (
        <FindingsScreen findings={findings} actions={<Actions />}>
          {(finding) => <FindingRecord finding={finding} />}
        </FindingsScreen>
      )}
    </Loaded>
  );
}
