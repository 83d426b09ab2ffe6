import { Flex, Span, Stack, Text } from '@chakra-ui/react';
import { RotateCw } from 'lucide-react';
import { useState } from 'react';
import type { z } from 'zod';
import { fetchingApi } from '#shared/contracts/fetching.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { type Firm, firmFields } from '#shared/domain/people/firm.ts';
import { firmLabels } from '#shared/domain/people/people-labels.ts';
import { publicCodeHosts } from '#shared/domain/sources/repository.ts';
import type { FailedFetch } from '#shared/domain/sources/snapshot.ts';
import { knownSource, platforms, sourceLabel } from '#shared/domain/sources/source.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useApiList } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Button } from '#web/ui/button.tsx';
import { NumberField, SelectField, TextField } from '#web/ui/form/fields.tsx';
import { Form, FormError, useZodForm } from '#web/ui/form/form.tsx';
import { Rows } from '#web/ui/form/rows.tsx';
import { beginSave } from '#web/ui/form/saving.ts';
import { useUnsavedGuard } from '#web/ui/form/unsaved-guard.ts';
import { optionsOf } from '#web/ui/inputs.tsx';
import { NoRows } from '#web/ui/no-rows.tsx';
import { PageBody, Panel, Section } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';
import { Time } from '#web/ui/time.tsx';
import { type Directory, useSaveFirm } from './queries.ts';

const Hosts = firmFields.pick({ codeHosts: true, addedChains: true }).required();
type Hosts = z.infer<typeof Hosts>;

const hostsOf = ({ codeHosts = [], addedChains = [] }: Firm): Hosts => ({ codeHosts, addedChains });

function CodeHosts({ firm }: { firm: Firm }) {
  const [opened, setOpened] = useState(firm);
  const form = useZodForm(Hosts, hostsOf(opened));
  const save = useSaveFirm('Sources Updated');
  const { isDirty, isSubmitting } = form.formState;
  useUnsavedGuard(isDirty);

  async function submit(values: Hosts) {
    const finish = beginSave(form);
    const saved = await save(opened, values);
    if (!saved) return;
    setOpened(saved);
    finish(hostsOf(saved));
  }

  return (
    <Form staysOpen form={form} onSubmit={submit} gap="6">
      <Section title={firmLabels.codeHosts}>
        <Text mt="-1" color="fg.muted">
          The self-hosted GitHub and GitLab servers that Assay may fetch from.
        </Text>
        <Rows
          control={form.control}
          name="codeHosts"
          noun="code host"
          columns="8rem 1fr"
          blank={() => ({ platform: 'gitlab' as const, url: '' })}
        >
          {(index) => (
            <>
              <SelectField
                control={form.control}
                name={`codeHosts.${index}.platform`}
                label="Kind"
                hideLabel
                options={optionsOf(platforms, keysOf(publicCodeHosts))}
              />
              <TextField
                control={form.control}
                name={`codeHosts.${index}.url`}
                label="Address"
                hideLabel
                placeholder="https://git.example.com"
              />
            </>
          )}
        </Rows>
      </Section>
      <Section title={firmLabels.addedChains}>
        <Text mt="-1" color="fg.muted">
          Any chain that Etherscan or Sourcify serves. Links to its explorer can then be pasted as sources.
        </Text>
        <Rows
          control={form.control}
          name="addedChains"
          noun="chain"
          columns="10rem 8rem 1fr"
          blank={() => ({ name: 'Base', chainId: 8453, explorer: 'basescan.org' })}
        >
          {(index) => (
            <>
              <TextField
                control={form.control}
                name={`addedChains.${index}.name`}
                label="Name"
                hideLabel
                placeholder="Name"
              />
              <NumberField
                control={form.control}
                name={`addedChains.${index}.chainId`}
                label="Chain id"
                hideLabel
                placeholder="Chain id"
              />
              <TextField
                control={form.control}
                name={`addedChains.${index}.explorer`}
                label="Explorer"
                hideLabel
                placeholder="Explorer"
              />
            </>
          )}
        </Rows>
      </Section>
      <FormError form={form} />
      {isDirty && (
        <Flex gap="2">
          <Button type="submit" variant="solid" loading={isSubmitting}>
            Save
          </Button>
          <Button onClick={() => form.reset()}>Discard</Button>
        </Flex>
      )}
    </Form>
  );
}

function Failure({ sid, cause, failed }: FailedFetch) {
  const retry = useApiMutation(fetchingApi.redrive, {
    success: 'Fetch Requested',
    failure: 'Retry Failed',
    invalidates: [fetchingApi.failures],
  });
  return (
    <Flex as="li" align="center" gap="3" px="3" py="2.5">
      <Stack flex="1" minW="0" gap="0">
        <Span truncate fontWeight="medium" title={sid}>
          {sourceLabel(knownSource(sid))}
        </Span>
        <Span textStyle="xs" color="fg.muted" overflowWrap="anywhere">
          {cause}
        </Span>
      </Stack>
      <Count flexShrink="0">
        <Time at={failed} />
      </Count>
      <Button size="xs" loading={retry.isPending} onClick={() => retry.mutate({ body: { sid } })}>
        <RotateCw /> Retry
      </Button>
    </Flex>
  );
}

export function SourcesScreen({ firm }: Directory) {
  const failures = useApiList(fetchingApi.failures, {}, { refetchInterval: 15_000 });
  return (
    <PageBody maxW="3xl">
      <CodeHosts firm={firm} />
      <Section title="Failed fetches">
        <Text mt="-1" color="fg.muted">
          These ran out of retries. Each stays here until someone tries it again.
        </Text>
        <Loaded query={failures}>
          {(all) => (
            <Panel as="ul" divideY="1px" divideColor="border.muted">
              {all.map((failure) => (
                <Failure key={failure.sid} {...failure} />
              ))}
              {all.length === 0 && <NoRows>None at the moment.</NoRows>}
            </Panel>
          )}
        </Loaded>
      </Section>
    </PageBody>
  );
}
