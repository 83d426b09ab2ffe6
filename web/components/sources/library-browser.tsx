import { Box, Flex } from '@chakra-ui/react';
import { SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { libraryApi } from '#shared/contracts/library.ts';
import type { Mount, StandIn } from '#shared/domain/sources/library.ts';
import { isUnder, rootOf, Source, sourceLabel } from '#shared/domain/sources/source.ts';
import { useApi } from '#web/api/queries.ts';
import { FOREVER, useFiles } from '#web/api/source.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { CodeView } from '#web/ui/code/code-view.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { SearchInput } from '#web/ui/inputs.tsx';
import { ListRow } from '#web/ui/list-row.ts';
import { Toolbar } from '#web/ui/page.tsx';
import { RowList } from '#web/ui/row-list.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { SourceFileView } from './source-file.tsx';

const unmarked: never[] = [];

/** Files beside the open one. */
function Files({ paths, children }: { paths: string[]; children: (path: string) => ReactNode }) {
  const [filter, setFilter] = useState('');
  const [chosen, setChosen] = useState(paths.find((path) => path.endsWith('.sol')));
  const shown = paths.filter((path) => path.toLowerCase().includes(filter.trim().toLowerCase()));
  const at = Math.max(shown.indexOf(chosen ?? ''), 0);
  const open = shown[at];
  return (
    <Flex flex="1" minH="0" borderTopWidth="1px">
      <Flex direction="column" w="20rem" flexShrink="0" borderEndWidth="1px">
        <Toolbar px="3">
          <SearchInput label="Filter files" value={filter} onChange={setFilter} />
        </Toolbar>
        <RowList label="Files" items={shown} at={open ? at : -1} onOpen={setChosen}>
          {(path, { row, button }) => (
            <ListRow key={path} {...row}>
              <button type="button" {...button}>
                <Box truncate fontWeight="medium">
                  {path.slice(path.lastIndexOf('/') + 1)}
                </Box>
                <Box truncate mt="1" textStyle="xs" color="fg.muted">
                  {path}
                </Box>
              </button>
            </ListRow>
          )}
        </RowList>
      </Flex>
      <Flex direction="column" flex="1" minW="0">
        {open ? children(open) : <EmptyState icon={SearchX} title="No files match" />}
      </Flex>
    </Flex>
  );
}

export function MountBrowser({ mount, onClose }: { mount: Mount; onClose: () => void }) {
  const library = Source.parse(mount.sid);
  return (
    <Dialog size="cover" title={`${mount.path}: ${sourceLabel(library)}`} onClose={onClose}>
      <Loaded query={useFiles(library)}>
        {(files) => (
          <Files paths={files.map(({ path }) => path).filter((path) => isUnder(library.prefix, path))}>
            {(path) => <SourceFileView root={rootOf(library)} path={path} marks={unmarked} />}
          </Files>
        )}
      </Loaded>
    </Dialog>
  );
}

const useStandIn = (standIn: StandIn, file?: string) =>
  useApi(libraryApi.standIn, { query: { ...standIn, file } }, FOREVER);

function StandInFile({ standIn, file }: { standIn: StandIn; file: string }) {
  return (
    <Loaded query={useStandIn(standIn, file)}>
      {({ content = '' }) => <CodeView path={file} content={content} marks={unmarked} />}
    </Loaded>
  );
}

export function StandInBrowser({ standIn, onClose }: { standIn: StandIn; onClose: () => void }) {
  return (
    <Dialog size="cover" title={`${standIn.name} ${standIn.version} from npm`} onClose={onClose}>
      <Loaded query={useStandIn(standIn)}>
        {({ paths }) => (
          <Files paths={paths}>{(file) => <StandInFile standIn={standIn} file={file} />}</Files>
        )}
      </Loaded>
    </Dialog>
  );
}
