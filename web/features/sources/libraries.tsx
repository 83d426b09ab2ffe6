import { Box, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { type ReactNode, useState } from 'react';
import type { Output } from '#shared/contracts/client.ts';
import { libraryApi } from '#shared/contracts/library.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { type MissingLibrary, type Mount, MountPath } from '#shared/domain/sources/library.ts';
import { knownSource, type Source, sourceLabel } from '#shared/domain/sources/source.ts';
import { api } from '#web/api/client.ts';
import { useAction, useApiMutation } from '#web/api/mutations.ts';
import { useEngagement, useMay } from '#web/api/project.ts';
import { invalidate, useApi } from '#web/api/queries.ts';
import { useSnapshot } from '#web/api/source.ts';
import { MountBrowser } from '#web/components/sources/library-browser.tsx';
import { Button } from '#web/ui/button.tsx';
import { Dialog, DialogBody, DialogFooter } from '#web/ui/dialog.tsx';
import { chooseFiles } from '#web/ui/file-input.ts';
import { TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { Panel, Section } from '#web/ui/page.tsx';
import { Notice } from '#web/ui/states.tsx';
import { sendUpload } from './add/upload.ts';

type Libraries = Output<typeof libraryApi.list>;

const invalidates = [libraryApi.list];
const POLL_MS = 1000;

/** Mounts a repository, or an archive in its place. */
function MountDialog({ library, onClose }: { library: MissingLibrary; onClose: () => void }) {
  const { pid } = useEngagement();
  const form = useZodForm(libraryApi.mount.body, { url: '', ref: '', ...library });
  const upload = useAction(
    (file: File) => sendUpload(pid, file, { mountAt: MountPath.parse(form.getValues('path')) }),
    { failure: 'Upload Failed', invalidates, onSuccess: onClose },
  );
  return (
    <FormDialog
      title="Mount a library"
      action="Fetch and mount"
      form={form}
      onClose={onClose}
      onSubmit={async (body) => {
        await api.call(libraryApi.mount, { params: { pid }, body });
        await invalidate(...invalidates);
        onClose();
      }}
    >
      <TextField
        control={form.control}
        name="path"
        label="Folder in the source"
        placeholder="lib/forge-std"
        required
      />
      <TextField
        control={form.control}
        name="url"
        label="Repository"
        placeholder="https://github.com/foundry-rs/forge-std"
      />
      <TextField
        control={form.control}
        name="ref"
        label="Commit, tag or branch"
        placeholder="The newest commit"
      />
      <Button
        alignSelf="start"
        loading={upload.isPending}
        onClick={async () =>
          (await form.trigger('path')) &&
          chooseFiles(([file]) => file && upload.mutate(file), '.zip,.gz,.tgz,.sol')
        }
      >
        Upload an archive instead
      </Button>
    </FormDialog>
  );
}

function Row({ path, about, children }: { path: string; about: string; children: ReactNode }) {
  return (
    <Flex as="li" aria-label={path} align="center" gap="1.5" px="3" py="2">
      <Box flex="1" minW="0" overflowWrap="anywhere">
        <Span fontWeight="medium">{path}</Span>
        <Text textStyle="xs" color="fg.muted">
          {about}
        </Text>
      </Box>
      {children}
    </Flex>
  );
}

const List = ({ title, rows }: { title: string; rows: ReactNode[] }) =>
  rows.length > 0 && (
    <Section title={title}>
      <Panel as="ul" divideY="1px">
        {rows}
      </Panel>
    </Section>
  );

function standingOf({ sid, status, error, applies }: Libraries['mounted'][number]): string {
  const label = sourceLabel(knownSource(sid));
  if (status === 'failed') return `${label} couldn't be fetched. ${error ?? ''}`;
  if (status !== 'fetched') return `Fetching ${label}…`;
  return applies ? label : `${label}. Not used here, since this source has its own files there.`;
}

const originOf = ({ url, ref }: MissingLibrary) =>
  url
    ? `${url} at ${ref ?? 'its newest commit, since the source names none'}`
    : 'The source does not say where it is from.';

function LibrariesDialog({ mounted, missing, onClose }: Libraries & { onClose: () => void }) {
  const params = { pid: useEngagement().pid };
  const mayEdit = useMay('edit');
  const [mounting, setMounting] = useState<MissingLibrary>();
  const [browsing, setBrowsing] = useState<Mount>();
  const mount = useApiMutation(libraryApi.mount, { failure: 'Library Not Fetched', invalidates });
  const unmount = useApiMutation(libraryApi.unmount, { failure: 'Library Not Unmounted', invalidates });
  if (mounting) return <MountDialog library={mounting} onClose={() => setMounting(undefined)} />;
  if (browsing) return <MountBrowser mount={browsing} onClose={() => setBrowsing(undefined)} />;

  const missingRows = missing.map((library) => {
    const { path, url } = library;
    return (
      <Row key={path} path={path} about={originOf(library)}>
        {mayEdit && (
          <Button size="xs" variant="ghost" onClick={() => setMounting(library)}>
            Choose…
          </Button>
        )}
        {mayEdit && url && (
          <Button
            size="xs"
            loading={mount.isPending && mount.variables.body.path === path}
            onClick={() => mount.mutate({ params, body: { ...library, url } })}
          >
            Fetch
          </Button>
        )}
      </Row>
    );
  });
  const mountedRows = mounted.map((library) => (
    <Row key={library.path} path={library.path} about={standingOf(library)}>
      {mayEdit && (
        <Button
          size="xs"
          variant="ghost"
          onClick={() => unmount.mutate({ params, query: { path: library.path } })}
        >
          Unmount
        </Button>
      )}
      {library.status === 'fetched' && (
        <Button size="xs" onClick={() => setBrowsing(library)}>
          Browse
        </Button>
      )}
    </Row>
  ));
  return (
    <Dialog size="lg" title="Libraries" onClose={onClose}>
      <DialogBody>
        <Text color="fg.muted">
          A mounted library fills an empty folder for every check that runs from now on. The audited source
          and its checksums stay as they are.
        </Text>
        <List title="Missing" rows={missingRows} />
        <List title="Mounted" rows={mountedRows} />
      </DialogBody>
      <DialogFooter>
        {mayEdit && <Button onClick={() => setMounting({ path: '' })}>Mount another</Button>}
        <Button onClick={onClose}>Done</Button>
      </DialogFooter>
    </Dialog>
  );
}

/** Says which libraries a Solidity source lacks, and opens the way to supply them. */
export function LibrariesNotice({ source }: { source: Source }) {
  const [isOpen, setOpen] = useState(false);
  const { status, languages } = useSnapshot(source).data ?? {};
  const { data } = useApi(
    libraryApi.list,
    { params: { pid: useEngagement().pid }, query: { source: source.sid } },
    {
      enabled: status === 'fetched' && Boolean(languages?.includes('Solidity')),
      refetchInterval: ({ state }) =>
        Boolean(state.data?.mounted.some((one) => one.status === 'requested' || one.status === 'fetching')) &&
        POLL_MS,
    },
  );
  if (!data) return null;
  const lacking = data.missing.length + data.mounted.filter((one) => one.status === 'failed').length;
  const open = () => setOpen(true);
  return (
    <Stack gap="0" flexShrink="0">
      {lacking > 0 ? (
        <Notice tone="warning" mx="3" mt="2">
          <Flex align="center" justify="space-between" gap="2">
            {countOf(lacking, 'library is', 'libraries are')} missing.
            <Button size="2xs" bg="bg" onClick={open}>
              Libraries
            </Button>
          </Flex>
        </Notice>
      ) : (
        <Button size="2xs" variant="ghost" color="fg.muted" alignSelf="start" mx="2" mt="1" onClick={open}>
          Libraries{data.mounted.length > 0 && ` (${data.mounted.length} mounted)`}
        </Button>
      )}
      {isOpen && <LibrariesDialog {...data} onClose={() => setOpen(false)} />}
    </Stack>
  );
}
