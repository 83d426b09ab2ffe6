import { Flex, IconButton, Span } from '@chakra-ui/react';
import { ListFilter } from 'lucide-react';
import { useDeferredValue, useMemo, useRef, useState } from 'react';
import type { Finding } from '#shared/domain/finding.ts';
import { countOf } from '#shared/domain/format.ts';
import { type ScopeFile, totalLoc } from '#shared/domain/scope.ts';
import type { SourceFile } from '#shared/domain/snapshot.ts';
import { useHotkeys } from '#web/ui/hotkeys.ts';
import { SearchInput } from '#web/ui/inputs.tsx';
import { FileTree } from './file-tree.tsx';
import { buildTree, startsOpen } from './tree.ts';

interface FileBrowserProps {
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
export function FileBrowser({ files, scope, findings, file, onOpen }: FileBrowserProps) {
  const [filter, setFilter] = useState('');
  const [scopeOnly, setScopeOnly] = useState(false);
  // Fixed at first sight: folders must not open and close as the scope is edited.
  const [isOpenAtFirst] = useState(() => {
    const open = startsOpen(scope);
    return (path: string) => open.has(path);
  });
  const input = useRef<HTMLInputElement>(null);
  useHotkeys({ '/': () => input.current?.focus() });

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
          ref={input}
          label="Filter files"
          value={filter}
          onChange={setFilter}
          onEnter={() => matches[0] && onOpen(matches[0])}
        />
        <IconButton
          size="xs"
          aria-label="Only files in scope"
          title="Only files in scope"
          aria-pressed={scopeOnly}
          variant={scopeOnly ? 'subtle' : 'ghost'}
          colorPalette={scopeOnly ? 'accent' : undefined}
          onClick={() => setScopeOnly(!scopeOnly)}
        >
          <ListFilter />
        </IconButton>
      </Flex>
      <FileTree
        key={needle}
        tree={tree}
        startsOpen={needle ? always : isOpenAtFirst}
        file={file}
        onOpen={onOpen}
      />
      {scope.length > 0 && (
        <Flex justify="space-between" px="3" py="2" borderTopWidth="1px" textStyle="xs" color="fg.muted">
          <span>{countOf(scope.filter(({ selected }) => selected).length, 'file')} in scope</span>
          <Span color="fg" fontWeight="medium">
            {countOf(totalLoc(scope), 'LOC', 'LOC')}
          </Span>
        </Flex>
      )}
    </>
  );
}
