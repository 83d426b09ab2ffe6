import { Flex, Span } from '@chakra-ui/react';
import { useState } from 'react';
import { useWatch } from 'react-hook-form';
import { z } from 'zod';
import { findingApi } from '#shared/contracts/finding.ts';
import { roundApi } from '#shared/contracts/round.ts';
import { line } from '#shared/domain/common/fields.ts';
import { findingFields, findingStatuses } from '#shared/domain/findings/finding.ts';
import { rootAt } from '#shared/domain/rounds/following.ts';
import { type Round, revisionOf } from '#shared/domain/rounds/round.ts';
import { formatLocation } from '#shared/domain/sources/location.ts';
import { api } from '#web/api/client.ts';
import { invalidate } from '#web/api/queries.ts';
import { useDraft } from '#web/components/editing/draft.tsx';
import { MarkdownField } from '#web/components/editing/markdown-field.tsx';
import { Button } from '#web/ui/button.tsx';
import { SelectField } from '#web/ui/form/fields.tsx';
import { Form, FormError, useZodForm } from '#web/ui/form/form.tsx';
import { ReasonField } from '#web/ui/form/reason-field.tsx';
import { optionsOf } from '#web/ui/inputs.tsx';
import { toast } from '#web/ui/toast.tsx';
import type { FindingItem } from './items.ts';
import { paramsOf } from './queries.ts';

const Verdict = findingFields
  .pick({ status: true, alleviation: true })
  .extend({ candidate: z.string(), reason: line(2000) });

export function VerdictForm({
  entry,
  finding,
  round,
  onJudged,
}: FindingItem & { round: Round; onJudged: () => void }) {
  const { pid, fid, status, alleviation } = finding;
  const [rev, setRev] = useState(finding.rev);
  const form = useZodForm(Verdict, { status, alleviation, candidate: '', reason: '' });
  const isRerated = useWatch({ control: form.control, name: 'status' }) !== status;
  const draft = useDraft(`verdict/${pid}/${round.round}/${fid}`, form, rev);

  async function save({ candidate, reason, ...verdict }: z.infer<typeof Verdict>) {
    const chosen = entry.candidates.find((_, at) => String(at) === candidate);
    const earlier = new Set(entry.before.map(rootAt));
    const locations = chosen && [...finding.locations.filter((at) => !earlier.has(rootAt(at))), chosen];
    const body = {
      ...verdict,
      ...(isRerated && reason && { reason }),
      fid,
      locations,
      rev: draft.rev ?? rev,
    };
    const saved = await api.call(roundApi.judge, { params: paramsOf(round), body });
    setRev(saved.rev);
    form.reset({ status: saved.status, alleviation: saved.alleviation, candidate: '', reason: '' });
    if (saved.status === verdict.status) toast.success('Finding Updated');
    else toast.warning(`The category rules made this finding ${findingStatuses[saved.status].label}`);
    await invalidate(findingApi.list, roundApi.get);
    onJudged();
  }

  return (
    <Form aria-label="Verdict" form={form} onSubmit={save} maxW="3xl" gap="3">
      <Flex gap="3" maxW={entry.candidates.length > 0 ? undefined : '56'}>
        <SelectField
          control={form.control}
          name="status"
          label="Status"
          options={optionsOf(findingStatuses)}
        />
        {entry.candidates.length > 0 && (
          <SelectField
            control={form.control}
            name="candidate"
            label="Its code is now at"
            placeholder="None of these"
            empty=""
            options={entry.candidates.map((at, index) => ({
              value: String(index),
              label: formatLocation(at),
            }))}
          />
        )}
      </Flex>
      <MarkdownField
        control={form.control}
        name="alleviation"
        label="Alleviation"
        placeholder="What the client did about it"
      />
      {isRerated && <ReasonField control={form.control} name="reason" />}
      <FormError form={form} />
      <Flex align="center" gap="3">
        <Button type="submit" variant="solid" loading={form.formState.isSubmitting}>
          Save and go on
        </Button>
        <Span textStyle="xs" color="fg.muted">
          The alleviation will name {revisionOf(round.to).replaceAll('`', '')}.
        </Span>
      </Flex>
    </Form>
  );
}
