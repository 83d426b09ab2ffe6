import { Flex, Span, Text } from '@chakra-ui/react';
import { Gauge, Send } from 'lucide-react';
import { useState } from 'react';
import { findingApi } from '#shared/contracts/finding.ts';
import { type ReviewStanding, reviewApi } from '#shared/contracts/review.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Person } from '#web/components/people/person.tsx';
import { Button } from '#web/ui/button.tsx';
import { Dialog, DialogBody, DialogFooter } from '#web/ui/dialog.tsx';
import { Notice } from '#web/ui/states.tsx';
import { Time } from '#web/ui/time.tsx';
import { ScoreTable } from './score-table.tsx';

function Standing({ standing }: { standing: ReviewStanding }) {
  const { reviewer } = useProject();
  const nameOf = useNameOf();
  const { request, summary } = standing;
  if (request) {
    return (
      <>
        <Text color="fg.muted">
          Requested by {nameOf(request.requestedBy)} (<Time at={request.requested} />
          ). {summary}.
        </Text>
        <ScoreTable standing={standing} />
        <Text textStyle="xs" color="fg.muted">
          A cell counts rated findings, with their weight by severity in brackets. The score is the average
          worth, by that weight. Requesting again adds the findings written since, and returns those with
          changes requested to their reviewers.
        </Text>
      </>
    );
  }
  return (
    <>
      <Text color="fg.muted">
        A request records the findings in the report as they are now. What reviewers change, add or remove
        from then on gives the review-quality score.
      </Text>
      {reviewer.length === 0 ? (
        <Notice tone="warning">This project has no reviewer. Add one on its Overview tab first.</Notice>
      ) : (
        <Flex wrap="wrap" gap="3">
          <Text fontWeight="medium">Reviewers</Text>
          {reviewer.map((email) => (
            <Person key={email} email={email} />
          ))}
        </Flex>
      )}
    </>
  );
}

/** "Request review" until that has been done, and then the way to the score. */
export function ReviewButton() {
  const { pid, reviewer } = useProject();
  const mayAuthor = useMay('author');
  const [shown, setShown] = useState(false);
  // Scoring reads every finding, so it is done again only when someone looks.
  const query = useApi(reviewApi.score, { params: { pid } }, { refetchOnWindowFocus: false });
  const request = useApiMutation(reviewApi.request, {
    success: 'Review Requested',
    failure: 'Review Request Failed',
    invalidates: [reviewApi.score, findingApi.list],
  });
  const requested = Boolean(query.data?.request);
  const label = requested ? 'Review score' : 'Request review';
  const close = () => setShown(false);

  function show() {
    setShown(true);
    void query.refetch();
  }

  if (query.isPending || !(requested || mayAuthor)) return null;
  return (
    <>
      <Button size="xs" aria-label={label} title={label} onClick={show}>
        {requested ? <Gauge /> : <Send />} <Span hideBelow="xl">{label}</Span>
      </Button>
      {shown && (
        <Dialog
          size={requested ? 'xl' : 'sm'}
          title={requested ? 'Review-quality score' : 'Request review'}
          onClose={close}
        >
          <DialogBody>
            <Loaded query={query}>{(standing) => <Standing standing={standing} />}</Loaded>
          </DialogBody>
          <DialogFooter>
            <Button onClick={close}>{requested ? 'Done' : 'Cancel'}</Button>
            {mayAuthor && (
              <Button
                data-autofocus={(!requested && reviewer.length > 0) || undefined}
                variant={requested ? 'outline' : 'solid'}
                disabled={reviewer.length === 0}
                loading={request.isPending}
                onClick={() => request.mutate({ params: { pid } }, { onSuccess: close })}
              >
                {requested ? 'Request again' : 'Request review'}
              </Button>
            )}
          </DialogFooter>
        </Dialog>
      )}
    </>
  );
}
