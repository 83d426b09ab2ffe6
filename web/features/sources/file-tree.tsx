import { Text } from '@chakra-ui/react';
import { type KeyboardEvent, useId, useMemo, useState } from 'react';
import { useMay } from '#web/api/project.ts';
import { useEditScope } from '#web/api/scope.ts';
import { flatten, foldersOf, type TreeNode } from '#web/components/sources/tree.ts';
import { VirtualList } from '#web/ui/virtual-list.tsx';
import { TreeRow } from './tree-row.tsx';

interface FileTreeProps {
  tree: TreeNode[];
  /** Whether a folder is open until the user says otherwise. */
  startsOpen: (path: string) => boolean;
  /** By path, how much of a file the user has read, as a percentage. */
  read: ReadonlyMap<string, number>;
  /** The path of the file on screen. */
  file: string | undefined;
  onOpen: (path: string) => void;
}

/** Arrow keys move and fold, Enter opens, and Space puts a file or folder in or out of scope. */
export function FileTree({ tree, startsOpen, read, file, onOpen }: FileTreeProps) {
  const id = useId();
  const { toggle } = useEditScope();
  const mayEdit = useMay('edit');
  const [folded, setFolded] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [cursor, setCursor] = useState<string>();

  // The folders around a newly opened file open, and stay so.
  const [revealed, setRevealed] = useState<string>();
  if (file !== revealed) {
    setRevealed(file);
    setCursor(file);
    setFolded(new Map([...folded, ...foldersOf(file ?? '').map((path) => [path, false] as const)]));
  }

  const isOpen = useMemo(
    () =>
      ({ path }: TreeNode) =>
        !(folded.get(path) ?? !startsOpen(path)),
    [folded, startsOpen],
  );
  const rows = useMemo(() => flatten(tree, isOpen), [tree, isOpen]);
  const at = rows.findIndex(({ path }) => path === cursor);

  function activate(node: TreeNode) {
    setCursor(node.path);
    if (node.children) setFolded(new Map(folded).set(node.path, isOpen(node)));
    else onOpen(node.path);
  }

  function onKeyDown(event: KeyboardEvent) {
    const node = rows[at];
    const moveTo = (index: number) => setCursor(rows[index]?.path ?? cursor);
    const actions: Record<string, () => void> = {
      ArrowDown: () => moveTo(at + 1),
      ArrowUp: () => moveTo(at - 1),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length - 1),
      ArrowRight: () => (node?.children && !isOpen(node) ? activate(node) : moveTo(at + 1)),
      ArrowLeft: () =>
        node?.children && isOpen(node) ? activate(node) : setCursor(foldersOf(cursor ?? '').at(-1) ?? cursor),
      Enter: () => node && activate(node),
      ' ': () => node && mayEdit && toggle(node.scope),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  if (rows.length === 0)
    return (
      <Text flex="1" p="6" textAlign="center" color="fg.muted">
        No files match.
      </Text>
    );
  return (
    <VirtualList
      role="tree"
      aria-label="Files"
      aria-activedescendant={at < 0 ? undefined : id + at}
      tabIndex={0}
      outline={at < 0 ? undefined : 'none'}
      items={rows}
      rowHeight={26}
      current={at}
      onKeyDown={onKeyDown}
    >
      {(node, style, index) => (
        <TreeRow
          key={node.path}
          id={id + index}
          node={node}
          style={style}
          read={read.get(node.path)}
          open={isOpen(node)}
          selected={node.path === file}
          cursor={index === at}
          onActivate={() => activate(node)}
          onToggleScope={mayEdit ? () => toggle(node.scope) : undefined}
        />
      )}
    </VirtualList>
  );
}
