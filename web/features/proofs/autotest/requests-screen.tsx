import { Span } from '@chakra-ui/react';
import { FlaskConical, Plus } from 'lucide-react';
import { useMemo, useState } from 'react';
import { keysOf } from '#shared/domain/common/fields.ts';
import { currentRequests, requestStatuses, type StoredRequest } from '#shared/domain/proofs/autotest.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { RequestBrowser } from '#web/components/proofs/request-browser.tsx';
import { RunChecksLink } from '#web/components/tasks/run-checks-link.tsx';
import { Button } from '#web/ui/button.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { useUrlState } from '#web/ui/url-state.ts';
import { PropertyDialog } from './property-dialog.tsx';
import { RequestActions, useStatusChange } from './request-actions.tsx';

/** The project's autotest requests, for auditors to judge, publish and add to. */
export function RequestsScreen({ stored }: { stored: StoredRequest[] }) {
  const [project, mayEdit, update] = [useProject(), useMay('author'), useStatusChange()];
  const [params, setParams] = useUrlState();
  const [isAdding, setAdding] = useState(false);
  const requests = useMemo(() => currentRequests(stored, project), [stored, project]);
  const withStatus = (status?: string) => requests.filter((request) => !status || request.status === status);
  const filter = keysOf(requestStatuses).find((status) => status === params.get('status'));
  const shown = withStatus(filter);
  const publishable = withStatus('valid').flatMap(({ rid, outcome }) => (outcome === 'untested' ? [] : rid));

  function close(request?: string) {
    setAdding(false);
    if (request) setParams({ request, status: undefined });
  }

  return (
    <>
      <Toolbar gap="1" ps="3" flexWrap="wrap">
        {[undefined, ...keysOf(requestStatuses)].map((status) => (
          <Button
            key={status ?? 'all'}
            size="xs"
            variant={status === filter ? 'subtle' : 'ghost'}
            aria-pressed={status === filter}
            onClick={() => setParams({ status })}
          >
            {status ? requestStatuses[status].label : 'All'}{' '}
            <Span color="fg.muted">{withStatus(status).length}</Span>
          </Button>
        ))}
        <Span flex="1" />
        {mayEdit && publishable.length > 0 && (
          <Button
            size="xs"
            loading={update.isPending}
            onClick={() =>
              update.mutate({
                params: { pid: project.pid },
                body: { rids: publishable, status: 'published' },
              })
            }
          >
            Publish {publishable.length} valid
          </Button>
        )}
        {mayEdit && (
          <Button size="xs" onClick={() => setAdding(true)}>
            <Plus /> Add a property
          </Button>
        )}
      </Toolbar>
      {shown.length > 0 ? (
        <RequestBrowser
          requests={shown}
          owner={project}
          note={({ status }) =>
            status !== 'pending' && (
              <Span color="fg.muted" textStyle="xs">
                {requestStatuses[status].label}
              </Span>
            )
          }
          actions={(request) => <RequestActions request={request} />}
        />
      ) : requests.length > 0 ? (
        <EmptyState icon={FlaskConical} title={`No property is ${filter}`} />
      ) : (
        <EmptyState
          icon={FlaskConical}
          title="Nothing has been tested yet"
          description="The Logical Property Checker and the Fuzzing Tester propose properties from the code, and try to break them."
        >
          <RunChecksLink checks={['autotest', 'safemoon']} />
        </EmptyState>
      )}
      {isAdding && (
        <PropertyDialog
          contract={(shown.find(({ rid }) => rid === params.get('request')) ?? shown[0])?.contract}
          onClose={close}
        />
      )}
    </>
  );
}
