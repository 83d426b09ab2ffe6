import { Span, Text } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { publishingApi } from '#shared/contracts/portal.ts';
import { projectApi } from '#shared/contracts/project.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { credentialsLeft } from '#shared/domain/pentests/credentials.ts';
import { mayBeVulnerability, type Published } from '#shared/domain/portal/portal.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { useApiList } from '#web/api/queries.ts';
import { mayLeaveWith } from '#web/components/findings/credentials.tsx';
import { FindingTitle } from '#web/components/findings/finding-title.tsx';
import { SeverityTag } from '#web/components/findings/severity-tag.tsx';
import { Button } from '#web/ui/button.tsx';
import { Dialog, DialogBody, DialogFooter } from '#web/ui/dialog.tsx';
import { Select } from '#web/ui/inputs.tsx';
import { Section } from '#web/ui/page.tsx';
import { invalidates, useWithdraw } from './queries.ts';
import { Row, Rows } from './rows.tsx';

function PublishDialog({ findings, onClose }: { findings: readonly Finding[]; onClose: () => void }) {
  const { pid } = useProject();
  const incidents = useApiList(projectApi.listIncidents, { query: { fields: ['pid', 'name'] } }).data ?? [];
  const choices = [
    ...incidents.map((incident) => ({ label: `Incident: ${incident.name}`, body: { pid: incident.pid } })),
    ...findings
      .filter(mayBeVulnerability)
      .map(({ fid, title }) => ({ label: `Finding: ${title}`, body: { pid, fid } })),
  ];
  // Nothing is chosen at first, or one click could send this client another client's incident.
  const [chosen, setChosen] = useState('');
  const keyOf = (choice: { body: object }) => JSON.stringify(choice.body);
  const body = choices.find((choice) => keyOf(choice) === chosen)?.body;
  const publish = useApiMutation(publishingApi.vulnerability, {
    success: 'Vulnerability Published',
    failure: `Failed to publish vulnerability report for project ${pid}`,
    invalidates,
    onSuccess: onClose,
  });
  async function publishChecked() {
    const left = credentialsLeft(findings.filter(({ fid }) => body && 'fid' in body && body.fid === fid));
    if (await mayLeaveWith(left, 'Publish')) publish.mutate({ params: { pid }, body });
  }
  return (
    <Dialog title="Publish a vulnerability report" onClose={onClose}>
      <DialogBody>
        <Text color="fg.muted">
          {choices.length > 0
            ? "The client gets the title, severity, description, impact, recommendation and references of the finding, or of the incident's main finding, and the incident's transactions. Make sure that those name no other client."
            : 'There is no incident that you can open, and this project has no finding.'}
        </Text>
        {choices.length > 0 && (
          <Select
            aria-label="Flaw"
            options={choices.map((choice) => ({ value: keyOf(choice), label: choice.label }))}
            placeholder="Choose an incident or a finding…"
            value={chosen}
            onChange={setChosen}
          />
        )}
      </DialogBody>
      <DialogFooter>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="solid" disabled={!body} loading={publish.isPending} onClick={publishChecked}>
          Publish
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

export function Vulnerabilities({
  findings,
  published,
}: {
  findings: readonly Finding[];
  published: Published;
}) {
  const params = { pid: useProject().pid };
  const mayEdit = useMay('edit');
  const [publishing, setPublishing] = useState(false);
  const withdraw = useWithdraw();
  const add = useMay('author') && (
    <Button size="xs" onClick={() => setPublishing(true)}>
      <Plus /> Warn the client
    </Button>
  );
  return (
    <Section title="Vulnerability reports" actions={add}>
      <Rows empty="When an incident's flaw bears on this client's code, tell them here.">
        {published.vulnerabilities.map(({ id, title, severity }) => (
          <Row key={id}>
            <Span flex="1" truncate fontWeight="medium">
              <FindingTitle>{title}</FindingTitle>
            </Span>
            <SeverityTag severity={severity} />
            {mayEdit && (
              <Button
                size="xs"
                aria-label={`Withdraw ${title}`}
                onClick={() => withdraw.mutate({ params, body: { vulnerabilities: [id] } })}
              >
                Withdraw
              </Button>
            )}
          </Row>
        ))}
      </Rows>
      {publishing && <PublishDialog findings={findings} onClose={() => setPublishing(false)} />}
    </Section>
  );
}
