import { Flex, IconButton } from '@chakra-ui/react';
import { FileQuestionMark, PanelLeft } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Navigate, useNavigate } from 'react-router';
import type { Finding } from '#shared/domain/finding.ts';
import { fileId, splitFile } from '#shared/domain/location.ts';
import { rootOf, type Source } from '#shared/domain/source.ts';
import { useProject } from '#web/api/project.ts';
import { useScope } from '#web/api/scope.ts';
import { paths } from '#web/ui/paths.ts';
import { EmptyState, Loaded } from '#web/ui/states.tsx';
import { useCodeAddress } from './code-address.ts';
import { FileBrowser } from './file-browser.tsx';
import { FilePane } from './file-pane.tsx';
import { useFiles } from './queries.ts';
import { SourceBar } from './source-bar.tsx';

function findingsByPath(root: string, findings: readonly Finding[]) {
  const byPath = new Map<string, Finding[]>();
  for (const finding of findings) {
    for (const file of new Set(finding.locations.map((at) => at.file))) {
      const at = splitFile(file);
      if (at.root === root) byPath.set(at.path, [...(byPath.get(at.path) ?? []), finding]);
    }
  }
  return byPath;
}

/** Where reading starts: the file with the most code is usually the heart of the system. */
const largest = (files: readonly { path: string; loc: number }[]) =>
  files.toSorted((a, b) => b.loc - a.loc)[0];

interface CodeBrowserProps {
  source: Source;
  /** Those to mark in the tree and the gutter. */
  findings: readonly Finding[];
  treeHidden: boolean;
  onToggleTree: () => void;
  lineActions: ReactNode;
}

/** A source's file tree beside the open file. */
export function CodeBrowser({ source, findings, treeHidden, onToggleTree, lineActions }: CodeBrowserProps) {
  const { pid } = useProject();
  const navigate = useNavigate();
  const { file: path } = useCodeAddress();
  const root = rootOf(source);
  const files = useFiles(source.sid);
  const wholeScope = useScope();
  const scope = useMemo(
    () => wholeScope.data?.filter((each) => each.id === fileId(root, each.path)),
    [wholeScope.data, root],
  );
  const byPath = useMemo(() => findingsByPath(root, findings), [root, findings]);
  const linkTo = (file: string) => paths.code(pid, { source: source.sid, file });

  // Just after an upload, the scope on hand is still that of the source before.
  const scopeIsStale = source.selected && scope?.length === 0 && wholeScope.isFetching;
  const data = files.data && scope && !scopeIsStale ? { files: files.data, scope } : undefined;
  const query = { ...(files.error ? files : wholeScope), data };
  const first = data && (largest(data.scope.filter(({ selected }) => selected)) ?? largest(data.files));
  const file = files.data?.find((each) => each.path === path);

  return (
    <>
      {!path && first && <Navigate to={linkTo(first.path)} replace />}
      <Flex
        display={treeHidden ? 'none' : 'flex'}
        direction="column"
        w={{ base: '17rem', '2xl': '20rem' }}
        flexShrink="0"
        borderEndWidth="1px"
      >
        <SourceBar source={source} />
        {data && (
          <FileBrowser
            key={source.sid}
            {...data}
            findings={byPath}
            file={path}
            onOpen={(next) => navigate(linkTo(next))}
          />
        )}
      </Flex>
      <Loaded query={query}>
        {() =>
          file ? (
            <FilePane
              root={root}
              file={file}
              findings={byPath.get(file.path)}
              lineActions={lineActions}
              leading={
                <IconButton
                  size="xs"
                  variant="ghost"
                  color="fg.muted"
                  aria-label="File tree"
                  title="Show or hide the file tree"
                  aria-pressed={!treeHidden}
                  onClick={onToggleTree}
                >
                  <PanelLeft />
                </IconButton>
              }
            />
          ) : (
            path && (
              <EmptyState
                icon={FileQuestionMark}
                title="No such file"
                description={`This source has no ${path}.`}
              />
            )
          )
        }
      </Loaded>
    </>
  );
}
