import { Span } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { publishingApi } from '#shared/contracts/portal.ts';
import { formatDate } from '#shared/domain/common/format.ts';
import { isLive, type PortalLink } from '#shared/domain/portal/portal.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Avatar } from '#web/components/people/person.tsx';
import { Button } from '#web/ui/button.tsx';
import { confirm } from '#web/ui/dialog.tsx';
import { Section } from '#web/ui/page.tsx';
import { Count, Tag } from '#web/ui/tag.tsx';
import { LinkDialog } from './link-dialog.tsx';
import { Row, Rows } from './rows.tsx';

function LinkRow(link: PortalLink) {
  const { pid } = useProject();
  const mayEdit = useMay('edit');
  const { id, name, email, expires, revoked } = link;
  const { mutate, isPending } = useApiMutation(publishingApi.revokeLink, {
    success: 'Link Revoked',
    failure: 'Revoking Failed',
    invalidates: [publishingApi.links],
  });
  async function revoke() {
    const message = 'It stops working at once. What they have written stays.';
    if (await confirm({ title: `Revoke the link of ${name}?`, message, action: 'Revoke', danger: true }))
      mutate({ params: { pid, id } });
  }
  return (
    <Row>
      <Avatar name={name} />
      <Span flex="1" truncate fontWeight="medium">
        {name} {name !== email && <Count ms="1">{email}</Count>}
      </Span>
      {isLive(link) ? (
        <Count>Until {formatDate(expires)}</Count>
      ) : (
        <Tag>{revoked ? 'Revoked' : 'Expired'}</Tag>
      )}
      {isLive(link) && mayEdit && (
        <Button size="xs" aria-label={`Revoke the link of ${name}`} loading={isPending} onClick={revoke}>
          Revoke
        </Button>
      )}
    </Row>
  );
}

export function Links() {
  const query = useApi(publishingApi.links, { params: { pid: useProject().pid } });
  const [creating, setCreating] = useState(false);
  const create = useMay('edit') && (
    <Button size="xs" onClick={() => setCreating(true)}>
      <Plus /> New link
    </Button>
  );
  return (
    <Section title="Links" actions={create}>
      <Loaded query={query}>
        {(links) => (
          <Rows empty="Nobody can open the portal yet. Each contact gets a link of their own.">
            {links.map((link) => (
              <LinkRow key={link.id} {...link} />
            ))}
          </Rows>
        )}
      </Loaded>
      {creating && <LinkDialog onClose={() => setCreating(false)} />}
    </Section>
  );
}
