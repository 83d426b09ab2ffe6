import { Flex, Text } from '@chakra-ui/react';
import { FileUp, Upload } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { countOf } from '#shared/domain/common/format.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { type Choices, type ImportPreview, importFormats } from '#shared/domain/imports/import.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { Dialog, DialogBody, DialogFooter } from '#web/ui/dialog.tsx';
import { DropZone } from '#web/ui/drop-zone.tsx';
import { Notice } from '#web/ui/states.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { reasonOf } from '#web/ui/toast.tsx';
import { useConfirmImport, useReadFile } from './mutations.ts';
import { isChosen, Preview } from './preview.tsx';

const formatList = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(Object.values(importFormats));

function consequenceOf({ added, forTriage }: ImportPreview): string {
  if (added.count === 0) return '';
  if (forTriage === added.count) return 'They stay out of the report until you triage them.';
  return forTriage > 0
    ? `${countOf(forTriage, 'finding')} will wait for triage.`
    : 'They arrive as they are, without triage.';
}

/** What confirming would do, as the button says it. Empty if it would do nothing. */
function actionOf(
  { added, changed, stillPresent, gone, updated, moved, targets }: ImportPreview,
  choices: Choices,
): string {
  const rows = [changed, stillPresent, gone].flatMap(({ first }) => first);
  const countWith = (given: Choices) =>
    new Set(
      rows.filter((row) => row.offers.some((offer) => isChosen(given, row, offer))).map(({ fid }) => fid),
    ).size;
  const updates = updated - countWith({}) + countWith(choices) || moved;
  if (added.count > 0)
    return `Import ${countOf(added.count, 'finding')}${updates > 0 ? ` and update ${updates}` : ''}`;
  if (updates > 0) return `Update ${countOf(updates, 'finding')}`;
  return targets > 0 ? `Add ${countOf(targets, 'target')}` : '';
}

function ImportDialog({ onClose }: { onClose: () => void }) {
  const { pid } = useProject();
  const navigate = useNavigate();
  const [keepCredentials, setKeepCredentials] = useState(false);
  const [choices, setChoices] = useState<Choices>({});
  const { mutate: read, data, variables: file, sent, isPending, error, reset } = useReadFile(keepCredentials);
  const confirm = useConfirmImport();
  const action = data && actionOf(data.preview, choices);

  function showImported({ added, forTriage }: ImportPreview) {
    onClose();
    if (added.count > 0) void navigate(paths.findings(pid, { view: forTriage > 0 ? 'triage' : 'report' }));
  }

  return (
    <Dialog title="Import findings" size="xl" onClose={onClose}>
      {data ? (
        <>
          <DialogBody>
            <Flex align="center" gap="2">
              <Text fontWeight="medium" truncate>
                {data.name}
              </Text>
              <Tag>{importFormats[data.preview.format]}</Tag>
            </Flex>
            <Preview preview={data.preview} choices={choices} onChoose={setChoices} />
          </DialogBody>
          <DialogFooter>
            <Text flex="1" color="fg.muted">
              {consequenceOf(data.preview)}
            </Text>
            <Button
              disabled={confirm.isPending}
              onClick={() => {
                setChoices({});
                reset();
              }}
            >
              Choose another file
            </Button>
            {!action ? (
              <Button autoFocus variant="solid" onClick={onClose}>
                Done
              </Button>
            ) : (
              <Button
                autoFocus
                variant="solid"
                loading={confirm.isPending}
                onClick={() => confirm.mutate({ id: data.id, choices }, { onSuccess: showImported })}
              >
                {action}
              </Button>
            )}
          </DialogFooter>
        </>
      ) : (
        <DialogBody>
          <DropZone
            icon={FileUp}
            title="Drop a scanner's output, a spreadsheet or a report"
            description={`${formatList}, up to ${formatBytes(limits.importBytes)}. You see what it holds before anything is added.`}
            onFile={read}
            sending={isPending ? { file, sent, afterwards: 'Reading…' } : undefined}
          />
          <Flex as="label" align="center" gap="2" cursor="pointer">
            <CheckBox
              checked={!keepCredentials}
              onChange={({ target }) => setKeepCredentials(!target.checked)}
            />
            Mask cookies, tokens and passwords
          </Flex>
          {error && (
            <Notice tone="error">
              <b>{file.name}</b> can't be imported. {reasonOf(error)}
            </Notice>
          )}
        </DialogBody>
      )}
    </Dialog>
  );
}

/** Opens the import dialog, for those who may write findings. */
export function ImportButton() {
  const [open, setOpen] = useState(false);
  if (!useMay('author')) return null;
  return (
    <>
      <Button size="xs" variant="ghost" onClick={() => setOpen(true)}>
        <Upload /> Import
      </Button>
      {open && <ImportDialog onClose={() => setOpen(false)} />}
    </>
  );
}
