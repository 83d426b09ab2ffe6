import { chakra, Flex, Heading, Span, Stack } from '@chakra-ui/react';
import { keepPreviousData } from '@tanstack/react-query';
import { Inbox, Send } from 'lucide-react';
import { useState } from 'react';
import { emailApi, type SentMail } from '#shared/contracts/delivery.ts';
import { statusOf } from '#web/api/client.ts';
import { useApi } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Button } from '#web/ui/button.tsx';
import { useHotkeys } from '#web/ui/hotkeys.ts';
import { LIST_ROW_HEIGHT, ListRow } from '#web/ui/list-row.ts';
import { Toolbar } from '#web/ui/page.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { Count } from '#web/ui/tag.tsx';
import { Time } from '#web/ui/time.tsx';
import { useUrlState } from '#web/ui/url-state.ts';

const PAGE = 100;

function OpenMail({ to, subject, html, text }: SentMail) {
  const [asText, setAsText] = useState(false);
  return (
    <Flex as="section" aria-label="Mail" direction="column" flex="1" minW="0">
      <Toolbar pe="3">
        <Heading size="sm" truncate title={subject}>
          {subject}
        </Heading>
        <Span flex="1" color="fg.muted" whiteSpace="nowrap">
          to {to}
        </Span>
        <Button size="xs" onClick={() => setAsText(!asText)}>
          {asText ? 'Show HTML' : 'Show plain text'}
        </Button>
      </Toolbar>
      {asText ? (
        <chakra.pre flex="1" p="5" overflowY="auto" whiteSpace="pre-wrap" overflowWrap="anywhere">
          {text}
        </chakra.pre>
      ) : (
        // The frame runs nothing. All that it may do is follow a link that is clicked.
        <chakra.iframe
          flex="1"
          title="Mail body"
          sandbox="allow-top-navigation-by-user-activation"
          srcDoc={html.replaceAll('<a href=', '<a target="_top" href=')}
        />
      )}
    </Flex>
  );
}

function Mailbox({ mails, onMore }: { mails: SentMail[]; onMore?: () => void }) {
  const [params, setParams] = useUrlState();
  const current = mails.find(({ id }) => id === params.get('mail')) ?? mails[0];
  const at = current ? mails.indexOf(current) : -1;
  const open = (mail: SentMail | undefined) => mail && setParams({ mail: mail.id });
  useHotkeys({ j: () => open(mails[at + 1]), k: () => open(mails[at - 1]) });
  if (!current) {
    const description = 'Until a mail server is configured, the mail that Assay would send is kept here.';
    return <EmptyState icon={Inbox} title="No mail yet" description={description} />;
  }
  return (
    <Flex flex="1" minH="0">
      <Stack gap="0" w={{ base: '20rem', xl: '26rem' }} flexShrink="0" overflowY="auto" borderEndWidth="1px">
        <ul aria-label="Mailbox">
          {mails.map((mail) => (
            <ListRow as="li" key={mail.id} h={`${LIST_ROW_HEIGHT}px`}>
              <button type="button" aria-current={mail === current} onClick={() => open(mail)}>
                <Span display="block" truncate fontWeight="medium">
                  {mail.subject}
                </Span>
                <Count display="block" truncate>
                  {mail.to} · <Time at={mail.created} />
                </Count>
              </button>
            </ListRow>
          ))}
        </ul>
        {onMore && (
          <Button size="xs" alignSelf="center" my="3" onClick={onMore}>
            Older mail
          </Button>
        )}
      </Stack>
      <OpenMail {...current} />
    </Flex>
  );
}

/** The local host's stand-in for everyone's inbox. */
export function MailboxScreen() {
  const [limit, setLimit] = useState(PAGE);
  const query = useApi(
    emailApi.mailbox,
    { query: { limit } },
    { refetchInterval: 5_000, staleTime: 0, placeholderData: keepPreviousData },
  );
  if (statusOf(query.error) === 404)
    return (
      <EmptyState
        icon={Send}
        title="Mail goes out through SES"
        description="Only Assay on one machine keeps a mailbox."
      />
    );
  return (
    <Loaded query={query}>
      {(mails) => (
        <Mailbox mails={mails} onMore={mails.length === limit ? () => setLimit(limit + PAGE) : undefined} />
      )}
    </Loaded>
  );
}
