import { Button, IconButton } from '@chakra-ui/react';
import { Upload } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { projectApi } from '#shared/contracts/project.ts';
import { type Source, sourceLabel } from '#shared/domain/source.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { cacheProject, useMay, useProject } from '#web/api/project.ts';
import { Dialog, DialogBody } from '#web/ui/dialog.tsx';
import { Select } from '#web/ui/inputs.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { paths } from '#web/ui/paths.ts';
import { Notice } from '#web/ui/states.tsx';
import { UploadZone } from './upload-zone.tsx';

function NotSelected({ source }: { source: Source }) {
  const { pid, sources, rev } = useProject();
  const update = useApiMutation(projectApi.update, {
    success: 'Project Updated',
    failure: 'Project Update Failed',
    onSuccess: cacheProject,
  });
  const body = { rev, sources: sources.map((each) => ({ ...each, selected: each.sid === source.sid })) };
  return (
    <Notice tone="info" mx="3" mt="2">
      The scope and the checks follow another source.
      {useMay('edit') && (
        <Button
          size="2xs"
          display="flex"
          mt="1.5"
          bg="bg"
          loading={update.isPending}
          onClick={() => update.mutate({ params: { pid }, body })}
        >
          Select this one
        </Button>
      )}
    </Notice>
  );
}

/** Switches between the project's sources, and adds one. */
export function SourceBar({ source }: { source: Source }) {
  const { pid, sources } = useProject();
  const navigate = useNavigate();
  const [uploading, setUploading] = useState(false);
  const show = (sid: string | undefined) => navigate(paths.code(pid, { source: sid }));
  const options = sources.toReversed().map((each) => ({
    value: each.sid,
    label: [sourceLabel(each), each.prefix, each.selected && sources.length > 1 && '(selected)']
      .filter(Boolean)
      .join(' '),
  }));
  return (
    <>
      <Toolbar px="3" gap="1">
        <Select size="xs" aria-label="Source" options={options} value={source.sid} onChange={show} />
        {useMay('edit') && (
          <IconButton
            size="xs"
            variant="ghost"
            aria-label="Upload code"
            title="Upload code"
            onClick={() => setUploading(true)}
          >
            <Upload />
          </IconButton>
        )}
      </Toolbar>
      {!source.selected && <NotSelected source={source} />}
      {uploading && (
        <Dialog size="lg" title="Upload code" onClose={() => setUploading(false)}>
          <DialogBody>
            <UploadZone
              onDone={(sid) => {
                setUploading(false);
                void show(sid);
              }}
            />
          </DialogBody>
        </Dialog>
      )}
    </>
  );
}
