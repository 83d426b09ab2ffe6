import { Box, Flex, Text } from '@chakra-ui/react';
import { Eraser } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { projectApi } from '#shared/contracts/project.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { erasureApi, type HeldSource } from '#shared/contracts/source.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { knownSource, sourceLabel } from '#shared/domain/sources/source.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useEngagement, useMay } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { sourcesOf } from '#web/api/save-sources.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { Button, IconButton } from '#web/ui/button.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { Dialog, DialogBody, DialogFooter } from '#web/ui/dialog.tsx';
import { NoRows } from '#web/ui/no-rows.tsx';
import { Panel } from '#web/ui/page.tsx';

const notesOn = ({ listed, alsoHeldBy }: HeldSource) =>
  [
    !listed && 'Taken off the list earlier, but still stored.',
    alsoHeldBy.length > 0 &&
      `It stays stored for ${alsoHeldBy.map(({ name }) => name).join(', ')} until it is erased there too.`,
  ]
    .filter(Boolean)
    .join(' ');

function EraseDialog({ onClose }: { onClose: () => void }) {
  const engagement = useEngagement();
  const params = { pid: engagement.pid };
  const navigate = useNavigate();
  const query = useApi(erasureApi.held, { params }, { staleTime: 0 });
  const [sids, setSids] = useState<string[]>([]);
  const erase = useApiMutation(erasureApi.erase, {
    success: ({ length }) => `${countOf(length, 'Source')} Erased`,
    failure: 'Nothing Was Erased',
    invalidates: [projectApi.get, quoteApi.get, erasureApi.held, ...sourcesOf(engagement).invalidates],
    onSuccess() {
      onClose();
      void navigate(paths.code(engagement), { replace: true });
    },
  });
  return (
    <Dialog title="Erase code for good" onClose={onClose}>
      <DialogBody>
        <Text>
          This deletes the files, the results of checks and fix reviews on them, and tool findings that nobody
          has marked valid. Your own findings stay, and so do report versions that quote the code. It can't be
          undone.
        </Text>
        <Loaded query={query}>
          {(held) => (
            <Panel as="ul" divideY="1px">
              {held.map((source) => (
                <li key={source.sid}>
                  <Flex as="label" align="start" gap="2.5" px="3" py="2" cursor="pointer">
                    <Box pt="0.5">
                      <CheckBox
                        checked={sids.includes(source.sid)}
                        onChange={({ target }) =>
                          setSids(
                            target.checked ? [...sids, source.sid] : sids.filter((sid) => sid !== source.sid),
                          )
                        }
                      />
                    </Box>
                    <Box minW="0" overflowWrap="anywhere">
                      <Text fontWeight="medium">{sourceLabel(knownSource(source.sid))}</Text>
                      <Text textStyle="xs" color="fg.muted">
                        {notesOn(source)}
                      </Text>
                    </Box>
                  </Flex>
                </li>
              ))}
              {held.length === 0 && <NoRows>No code is stored here.</NoRows>}
            </Panel>
          )}
        </Loaded>
      </DialogBody>
      <DialogFooter>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="solid"
          colorPalette="red"
          disabled={sids.length === 0}
          loading={erase.isPending}
          onClick={() => erase.mutate({ params, body: { sids } })}
        >
          Erase {sids.length > 0 && countOf(sids.length, 'source')}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

/** For a super-admin, whenever the project or quote holds any code. */
export function EraseCode({ compact = false }) {
  const { pid } = useEngagement();
  const enabled = useMay('delete');
  const held = useApi(erasureApi.held, { params: { pid } }, { enabled }).data ?? [];
  const [isOpen, setOpen] = useState(false);
  if (!enabled || (held.length === 0 && !compact)) return null;
  const button = { size: 'xs', variant: 'ghost', onClick: () => setOpen(true) } as const;
  return (
    <>
      {compact ? (
        <IconButton {...button} aria-label="Erase code" title="Erase code">
          <Eraser />
        </IconButton>
      ) : (
        <Button {...button} alignSelf="center" color="fg.muted">
          <Eraser /> Erase code that was taken off the list
        </Button>
      )}
      {isOpen && <EraseDialog onClose={() => setOpen(false)} />}
    </>
  );
}
