import { Flex } from '@chakra-ui/react';
import { ListFilter } from 'lucide-react';
import { useDeferredValue, useMemo, useState } from 'react';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { fileId } from '#shared/domain/sources/location.ts';
import { linesIn } from '#shared/domain/sources/reading.ts';
import type { ScopeFile } from '#shared/domain/sources/scope.ts';
import type { SourceFile } from '#shared/domain/sources/snapshot.ts';
import { buildTree, startsOpen } from '#web/components/sources/tree.ts';
import { SearchInput } from '#web/ui/inputs.tsx';
import { percentOf } from '#web/ui/meter.tsx';
import { ToggleButton } from '#web/ui/toggle-button.tsx';
import { FileTree } from './file-tree.tsx';
import { useMyReading } from './reading.ts';
import { ScopeSummary } from './scope-summary.tsx';

interface FileBrowserProps {
  root: string;
  files: SourceFile[];
  /** Of this source. */
  scope: ScopeFile[];
  /** By path. */
  findings: ReadonlyMap<string, Finding[]>;
  file: string | undefined;
  onOpen: (path: string) => void;
}

const always = () => true;

/** A source's files, with their filter and the size of the scope. */
export function FileBrowser({ root, files, scope, findings, file, onOpen }: FileBrowserProps) {
  const [filter, setFilter] = useState('');
  const [scopeOnly, setScopeOnly] = useState(false);
  // Fixed at first sight: folders must not open and close as the scope is edited.
  const [isOpenAtFirst] = useState(() => {
    const open = startsOpen(scope);
    return (path: string) => open.has(path);
  });
  const marks = useMyReading();
  const read = useMemo(
    () =>
      new Map(
        files.flatMap(({ path, lines }) => {
          const mark = marks.get(fileId(root, path));
          return mark ? [[path, percentOf(linesIn(mark.ranges), lines)] as const] : [];
        }),
      ),
    [root, files, marks],
  );

  const needle = useDeferredValue(filter).trim().toLowerCase();
  const { matches, tree } = useMemo(() => {
    const scopeByPath = new Map(scope.map((each) => [each.path, each]));
    const matches = files
      .map(({ path }) => path)
      .filter(
        (path) => path.toLowerCase().includes(needle) && (!scopeOnly || scopeByPath.get(path)?.selected),
      );
    return { matches, tree: buildTree(matches, scopeByPath, findings) };
  }, [files, scope, findings, needle, scopeOnly]);

  return (
    <>
      <Flex gap="1" px="3" py="2">
        <SearchInput
          label="Filter files"
          value={filter}
          onChange={setFilter}
          onEnter={() => matches[0] && onOpen(matches[0])}
        />
        <ToggleButton label="Only files in scope" pressed={scopeOnly} onChange={setScopeOnly}>
          <ListFilter />
        </ToggleButton>
      </Flex>
      <FileTree
        key={needle}
        tree={tree}
        startsOpen={needle ? always : isOpenAtFirst}
        read={read}
        file={file}
        onOpen={onOpen}
      />
      {scope.length > 0 && <ScopeSummary scope={scope} />}
    </>
  );
}
