import { Binary } from 'lucide-react';
import { sourceApi } from '#shared/contracts/source.ts';
import { formatBytes } from '#shared/domain/limits.ts';
import { useApi } from '#web/api/queries.ts';
import { EmptyState, Loaded, Notice } from '#web/ui/states.tsx';
import { CodeView, type CodeViewProps } from './code-view.tsx';

/** Fetches a file of a source, by the source's root id, and shows it. */
export function SourceFileView({ root, ...props }: Omit<CodeViewProps, 'content'> & { root: string }) {
  const query = useApi(
    sourceApi.get,
    { params: { source: root }, query: { request: 'read', file: props.path } },
    // A fetched source never changes.
    { staleTime: Number.POSITIVE_INFINITY, select: (reply) => ('content' in reply ? reply : undefined) },
  );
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
