import { KeyRound, Link2Off, ShieldCheck } from 'lucide-react';
import { fetchingApi } from '#shared/contracts/fetching.ts';
import { isCodeHost, placeOf } from '#shared/domain/sources/repository.ts';
import { parseSid, platforms, sourceLabel } from '#shared/domain/sources/source.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { Button } from '#web/ui/button.tsx';
import { EmptyState } from '#web/ui/states.tsx';

/** What a lead or an admin sees at the link that a colleague sent them. */
export function Approval({ sid, email }: { sid: string; email: string }) {
  const name = useNameOf()(email);
  const approve = useApiMutation(fetchingApi.approve, { failure: 'Approval Failed' });
  const source = parseSid(sid);
  if (!source || !email)
    return <EmptyState icon={Link2Off} title="This link is incomplete" description="Ask for it again." />;

  const { path, server = platforms[source.platform].label } = placeOf(source);
  const what = isCodeHost(source.platform) ? `${path} on ${server}, at any commit,` : sourceLabel(source);
  const right = (
    <>
      add <b>{what}</b> to their projects, whose members can then read it.
    </>
  );
  if (approve.isSuccess)
    return (
      <EmptyState
        icon={ShieldCheck}
        title="Approved"
        description={
          <>
            {name} can now {right}
          </>
        }
      />
    );
  return (
    <EmptyState
      icon={KeyRound}
      title={`Approve ${name}?`}
      description={
        <>
          This lets {email} {right}
        </>
      }
    >
      <Button
        variant="solid"
        loading={approve.isPending}
        onClick={() => approve.mutate({ body: { sid, email } })}
      >
        Approve
      </Button>
    </EmptyState>
  );
}
