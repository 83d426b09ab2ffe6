import { Flex, Textarea } from '@chakra-ui/react';
import type { KeyboardEvent } from 'react';
import { z } from 'zod';
import { slackApi } from '#shared/contracts/slack.ts';
import { api } from '#web/api/client.ts';
import { invalidate } from '#web/api/queries.ts';
import { useDraft } from '#web/components/editing/draft.tsx';
import { Button } from '#web/ui/button.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { Form, FormError, useZodForm } from '#web/ui/form/form.tsx';
import { refreshChannel } from './queries.ts';

const Writing = z.object({ text: z.string(), broadcast: z.boolean() });

/** Enter sends, as in Slack, and Shift+Enter starts a new line. */
function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.stopPropagation();
  event.currentTarget.form?.requestSubmit();
}

export function MessageBox({ channelId, threadTs }: { channelId: string; threadTs?: string }) {
  const form = useZodForm(Writing, { text: '', broadcast: false });
  const draft = useDraft(`chat/${channelId}/${threadTs ?? ''}`, form);
  const label = threadTs ? 'Reply in the thread' : 'Message the channel';

  async function send({ text: body, broadcast }: z.infer<typeof Writing>) {
    if (body.trim() === '') return;
    if (threadTs)
      await api.call(slackApi.reply, { params: { channelId, threadTs }, query: { broadcast }, body });
    else await api.call(slackApi.post, { params: { channelId }, body });
    const typed = form.getValues('text');
    draft.discard();
    // The writer may already have begun the next message.
    if (typed !== body) form.setValue('text', typed.replace(body, ''), { shouldDirty: true });
    // By then it is either in Slack, or listed as owed and watched until it is.
    void invalidate(slackApi.status).then(refreshChannel);
  }

  return (
    <Form staysOpen form={form} onSubmit={send} gap="2" px="5" pt="1" pb="4">
      <FormError form={form} />
      {threadTs && (
        <Flex as="label" align="center" gap="1.5" color="fg.muted" cursor="pointer">
          <CheckBox
            checked={form.watch('broadcast')}
            onChange={({ target }) => form.setValue('broadcast', target.checked)}
          />
          Also send to the channel
        </Flex>
      )}
      <Flex align="end" gap="2">
        <Textarea
          {...form.register('text')}
          aria-label={label}
          placeholder={label}
          rows={1}
          py="5px"
          maxH="40"
          resize="none"
          css={{ fieldSizing: 'content' }}
          onKeyDown={sendOnEnter}
        />
        <Button type="submit" variant="solid" loading={form.formState.isSubmitting}>
          Send
        </Button>
      </Flex>
    </Form>
  );
}
