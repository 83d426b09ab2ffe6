import { chakra, Field, Flex, Input } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { GitCommitHorizontal } from 'lucide-react';
import { useState } from 'react';
import { AccessNeeded, CommitOffer, fetchingApi } from '#shared/contracts/fetching.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { shortId } from '#shared/domain/common/format.ts';
import { messageOf, Refusal } from '#shared/domain/common/refusal.ts';
import type { Firm } from '#shared/domain/people/firm.ts';
import { earlierVersionsOf, sourceLabel, withSelected } from '#shared/domain/sources/source.ts';
import { missingCommit, type ParsedUrl, parseSourceUrl } from '#shared/domain/sources/source-url.ts';
import { api } from '#web/api/client.ts';
import { succeed } from '#web/api/mutations.ts';
import { useEngagement } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { sourcesOf } from '#web/api/save-sources.ts';
import { Button } from '#web/ui/button.tsx';
import { Notice } from '#web/ui/states.tsx';
import { reasonOf } from '#web/ui/toast.tsx';
import { AccessRequest } from './access-request.tsx';
import { askReplaced } from './ask-replaced.tsx';
import { UrlReading } from './url-reading.tsx';

/** A repository without a commit has both: the server can still offer its newest. */
function read(
  url: string,
  firm?: Pick<Firm, 'codeHosts' | 'addedChains'>,
): { parsed?: ParsedUrl; problem?: string } {
  if (url.trim() === '') return {};
  try {
    const parsed = parseSourceUrl(url, { ...firm, requireCommit: false });
    return { parsed, problem: parsed.commit ? undefined : missingCommit(parsed).message };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

/** Adds a repository or a verified contract by its URL, and selects it. */
export function UrlForm({ start = '', onDone }: { start?: string; onDone?: (sid: string) => void }) {
  const engagement = useEngagement();
  const saving = sourcesOf(engagement);
  const [url, setUrl] = useState(start);
  /** Set once the server has asked for it. */
  const [access, setAccess] = useState<{ sid?: string; token: string }>();
  const { parsed, problem } = read(url, useApi(firmApi.get, {}).data);

  const add = useMutation({
    async mutationFn(given: string) {
      const body = { url: given, token: access?.token.trim() || undefined };
      const source = await api.call(fetchingApi.resolve, { body });
      const earlier = earlierVersionsOf(source, engagement.sources).map(({ sid }) => sid);
      const replaces =
        earlier.length === 1 ? earlier : await askReplaced(sourceLabel(source), engagement.sources);
      if (!replaces) return undefined;
      // Read afresh, so that a source that a colleague has just added stays.
      const { rev, sources: current } = await saving.read();
      const known = current.find(({ sid }) => sid === source.sid);
      const patch = { rev, sources: withSelected(current, { ...known, ...source }, replaces) };
      succeed({ ...saving, success: 'Source Added' }, await saving.send(patch), patch);
      return source.sid;
    },
    onError(error) {
      const needed = error instanceof Refusal ? AccessNeeded.safeParse(error.extra).data : undefined;
      if (needed) setAccess({ token: '', ...access, sid: needed.sid });
    },
  });
  const submit = (given: string) => add.mutate(given, { onSuccess: (sid) => sid && onDone?.(sid) });
  const offer = add.error instanceof Refusal ? CommitOffer.safeParse(add.error.extra).data : undefined;

  function change(text: string) {
    setUrl(text);
    add.reset();
    // A token typed for one repository must not go to the host of the next.
    setAccess(undefined);
  }

  return (
    <chakra.form
      display="flex"
      flexDirection="column"
      gap="3"
      onSubmit={(event) => {
        event.preventDefault();
        if (parsed && !add.isPending) submit(url);
      }}
    >
      <Field.Root invalid={Boolean(problem) && !add.error}>
        <Field.Label>Repository or contract URL</Field.Label>
        <Flex gap="2" w="full">
          <Input
            data-autofocus
            autoComplete="off"
            spellCheck={false}
            placeholder="https://github.com/owner/repo/tree/commit"
            readOnly={add.isPending}
            value={url}
            onChange={({ target }) => change(target.value)}
          />
          <Button type="submit" variant="solid" disabled={!parsed} loading={add.isPending}>
            Add source
          </Button>
        </Flex>
        <Field.ErrorText overflowWrap="anywhere">{problem}</Field.ErrorText>
        {!parsed && (
          <Field.HelperText>
            A commit on GitHub or GitLab, or a verified contract on a block explorer.
          </Field.HelperText>
        )}
      </Field.Root>
      {parsed && <UrlReading parsed={parsed} />}
      {add.error && (
        <Notice tone={offer ? 'warning' : 'error'} role="alert">
          {reasonOf(add.error).replace(/^token: /, 'Check the token. ')}
          {offer && (
            <Button
              size="xs"
              display="flex"
              mt="2"
              bg="bg"
              autoFocus
              onClick={() => {
                setUrl(offer.url);
                submit(offer.url);
              }}
            >
              <GitCommitHorizontal /> Use its commit {shortId(offer.commit)}
            </Button>
          )}
        </Notice>
      )}
      {access && (
        <AccessRequest
          sid={access.sid}
          token={access.token}
          onToken={(token) => setAccess({ ...access, token })}
        />
      )}
    </chakra.form>
  );
}
