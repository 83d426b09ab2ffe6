import { Flex, Span, Stack, Text } from '@chakra-ui/react';
import { Play, Upload } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useController } from 'react-hook-form';
import { z } from 'zod';
import { pocApi } from '#shared/contracts/poc.ts';
import { text } from '#shared/domain/common/fields.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { pocFileName, sourceForProof } from '#shared/domain/pocs/poc.ts';
import { pocSkeleton } from '#shared/domain/pocs/skeleton.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { sourceLabel } from '#shared/domain/sources/source.ts';
import { useProject } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { DraftNotice, useDraft } from '#web/components/editing/draft.tsx';
import { Button } from '#web/ui/button.tsx';
import { CodeEditor } from '#web/ui/code/code-editor.tsx';
import { Dialog, DialogFooter } from '#web/ui/dialog.tsx';
import { chooseFiles } from '#web/ui/file-input.ts';
import { Form, FormError, useZodForm } from '#web/ui/form/form.tsx';
import { beginSave } from '#web/ui/form/saving.ts';
import { confirmDiscard } from '#web/ui/form/unsaved-guard.ts';
import { modKey } from '#web/ui/hotkeys.ts';
import { Select } from '#web/ui/inputs.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { Notice } from '#web/ui/states.tsx';
import { useRunProof, useSaveProof } from './queries.ts';
import { Runs } from './runs.tsx';

const Values = z.object({ poc: text.refine((code) => code.trim(), 'Write the proof first') });

interface ProofDialogProps {
  finding: Finding;
  notice: ReactNode;
  onClose: () => void;
}

/** The proof in an editor, beside what it did when it last ran. */
export function ProofDialog({ finding, notice, onClose }: ProofDialogProps) {
  const { pid, fid, title, locations } = finding;
  const { sources } = useProject();
  const [source, setSource] = useState(sourceForProof(finding, sources));
  // As it was when editing began, or was last saved: a save sends what differs from it.
  const [opened, setOpened] = useState(finding);
  const form = useZodForm(Values, { poc: finding.poc ?? '' });
  const { field, fieldState } = useController({ control: form.control, name: 'poc' });
  const draft = useDraft(`poc/${pid}/${fid}`, form, opened.rev);
  const { save, isPending } = useSaveProof(finding);
  const run = useRunProof(finding);

  const near = splitFile(locations[0]?.file ?? '').path;
  const found = useApi(
    pocApi.setUps,
    { params: { pid }, query: { source: source?.sid ?? '', near } },
    { enabled: Boolean(source) },
  );
  const setUps = found.data ?? [];
  const [skeleton, setSkeleton] = useState<string>();
  function startFrom(index: number) {
    const code = pocSkeleton(title, setUps[index]);
    setSkeleton(code);
    field.onChange(code);
  }
  const startIfBlank = useEffectEvent(() => !form.getValues('poc') && startFrom(0));
  useEffect(() => void (!found.isLoading && startIfBlank()), [found.isLoading]);
  const hasEdits = fieldState.isDirty && (Boolean(opened.poc) || field.value !== skeleton);

  async function keep({ poc }: z.infer<typeof Values>) {
    const settle = beginSave(form);
    const saved = await save({ ...opened, rev: draft.rev ?? opened.rev }, { poc });
    if (!saved) return false;
    setOpened(saved);
    if (!settle({ poc: saved.poc ?? '' })) draft.clear();
    return true;
  }

  async function close() {
    if (hasEdits && !(await confirmDiscard())) return;
    draft.discard();
    onClose();
  }

  return (
    <Dialog size="cover" title={`Proof of concept: ${title}`} onClose={close}>
      <Form
        form={form}
        staysOpen
        onSubmit={async (values) => (await keep(values)) && source && run.mutateAsync(source)}
        flex="1"
        minH="0"
        gap="0"
      >
        <Flex flex="1" minH="0" direction={{ base: 'column', lg: 'row' }} borderTopWidth="1px">
          {/* The editor comes first, so that it has the focus when the dialog opens. */}
          <Flex direction="column-reverse" flex="1" minW="0" minH="0" borderEndWidth="1px">
            <CodeEditor
              label="Proof of concept"
              path={pocFileName(fid)}
              value={field.value}
              onChange={field.onChange}
            />
            <Toolbar pe="3" bg="bg.subtle">
              <Span flex="1" truncate textStyle="xs" fontWeight="medium">
                {pocFileName(fid)}
              </Span>
              <Select
                size="xs"
                w="56"
                aria-label="Start from"
                placeholder="Start again from…"
                value=""
                options={[
                  ...setUps.map(({ contract, path }, index) => ({
                    value: String(index),
                    label: `${contract} (${path})`,
                  })),
                  { value: String(setUps.length), label: 'An empty test' },
                ]}
                onChange={async (index) => {
                  const isUntouched = !fieldState.isDirty || field.value === skeleton;
                  if (index && (isUntouched || (await confirmDiscard()))) startFrom(Number(index));
                }}
              />
              <Button
                size="xs"
                onClick={() => chooseFiles(([file]) => file?.text().then(field.onChange), '.sol')}
              >
                <Upload /> Upload
              </Button>
            </Toolbar>
          </Flex>
          <Stack flex="1" minW="0" minH="0" overflowY="auto" p="4" gap="3" tabIndex={0}>
            {notice}
            <FormError form={form} />
            {fieldState.error && <Notice tone="error">{fieldState.error.message}</Notice>}
            <DraftNotice draft={draft} />
            {hasEdits && finding.pocRuns && (
              <Notice tone="info">
                These results are of the saved proof. Saving your changes clears them.
              </Notice>
            )}
            {finding.poc ? (
              <Runs finding={finding} opensNewest />
            ) : (
              <Text color="fg.muted" maxW="lg">
                Write a Foundry test that passes while the flaw is there. It runs among the client's own
                tests, in a sandbox without a network, and again on every fix.
              </Text>
            )}
          </Stack>
        </Flex>
        <DialogFooter>
          {sources.length > 1 && (
            <Select
              w="auto"
              me="auto"
              aria-label="Run on"
              value={source?.sid ?? ''}
              options={sources.map((one) => ({ value: one.sid, label: sourceLabel(one) }))}
              onChange={(sid) => setSource(sources.find((one) => one.sid === sid))}
            />
          )}
          <Button onClick={close}>Close</Button>
          <Button
            loading={isPending && !form.formState.isSubmitting}
            // A failure has its toast.
            onClick={form.handleSubmit((values) => keep(values).catch(() => undefined))}
          >
            Save
          </Button>
          <Button
            type="submit"
            variant="solid"
            title={`${modKey} Enter`}
            disabled={!source}
            loading={form.formState.isSubmitting}
          >
            <Play /> Save and run
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
