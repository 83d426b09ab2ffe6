import { Binary } from 'lucide-react';
import { formatBytes } from '#shared/domain/common/limits.ts';
import { useFileContent } from '#web/api/source.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { CodeView, type CodeViewProps } from '#web/ui/code/code-view.tsx';
import { EmptyState, Notice } from '#web/ui/states.tsx';

/** Fetches a file of a source, by the source's root id, and shows it. */
export function SourceFileView({ root, ...props }: Omit<CodeViewProps, 'content'> & { root: string }) {
  const query = useFileContent(root, props.path);
  return (
    <Loaded query={query}>
      {({ binary, size, truncated, content }) =>
        binary ? (
          <EmptyState icon={Binary} title="Binary file" description={formatBytes(size)} />
        ) : (
          <>
            {truncated && (
              <Notice tone="warning" borderRadius="0">
                This file is {formatBytes(size)}, so only its start is shown.
              </Notice>
            )}
            <CodeView content={content} {...props} />
          </>
        )
      }
    </Loaded>
  );
}
