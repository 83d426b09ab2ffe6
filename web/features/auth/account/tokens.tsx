import { Code, Flex, Span, Text } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { type ApiToken, tokenApi } from '#shared/contracts/auth.ts';
import { formatDate } from '#shared/domain/common/format.ts';
import { TOKEN_LAPSE_DAYS } from '#shared/domain/people/people.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useApi } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Button } from '#web/ui/button.tsx';
import { confirm } from '#web/ui/dialog.tsx';
import { NoRows } from '#web/ui/no-rows.tsx';
import { Panel, Section } from '#web/ui/page.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { Time } from '#web/ui/time.tsx';
import { localDay } from '#web/ui/today.ts';
import { TokenDialog } from './token-dialog.tsx';

function Token({ token: { id, name, created, expires } }: { token: ApiToken }) {
  const revoke = useApiMutation(tokenApi.delete, {
    success: 'Token Revoked',
    failure: 'Token Revocation Failed',
    invalidates: [tokenApi.list],
  });
  async function ask() {
    const message = "Whatever uses it stops working at once. This can't be undone.";
    if (await confirm({ title: `Revoke "${name}"?`, message, action: 'Revoke', danger: true }))
      revoke.mutate({ params: { id } });
  }
  const expired = expires !== null && expires < Date.now();
  return (
    <Flex as="li" align="center" gap="3" h="10" ps="3" pe="1.5">
      <Span flex="1" fontWeight="medium" truncate title={name}>
        {name}
      </Span>
      <Span textStyle="xs" color="fg.muted">
        Created <Time at={created} />
        {!expired && ` · ${expires ? `Expires ${formatDate(localDay(expires))}` : 'Never expires'}`}
      </Span>
      {expired && <Tag color="orange">Expired</Tag>}
      <Button
        size="xs"
        variant="ghost"
        aria-label={`Revoke ${name}`}
        loading={revoke.isPending}
        onClick={ask}
      >
        Revoke
      </Button>
    </Flex>
  );
}

export function Tokens() {
  const query = useApi(tokenApi.list, {});
  const [creating, setCreating] = useState(false);
  const add = (
    <Button size="xs" variant="solid" onClick={() => setCreating(true)}>
      <Plus /> New token
    </Button>
  );
  return (
    <Section title="API tokens" actions={add}>
      <Text mt="-2" color="fg.muted">
        A token lets <Code>assay push</Code>, a script or a CI job do whatever you may do. With the firm's
        sign-in provider, your tokens pause when you have not signed in for {TOKEN_LAPSE_DAYS} days.
      </Text>
      <Loaded query={query}>
        {(tokens) => (
          <Panel as="ul" divideY="1px" divideColor="border.muted">
            {tokens.map((token) => (
              <Token key={token.id} token={token} />
            ))}
            {tokens.length === 0 && <NoRows>You have no tokens.</NoRows>}
          </Panel>
        )}
      </Loaded>
      {creating && <TokenDialog onClose={() => setCreating(false)} />}
    </Section>
  );
}
