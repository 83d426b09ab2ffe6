import { chakra, Span } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { Drawing, DrawingKind } from '#shared/domain/markdown/drawings.ts';

interface Outcome {
  drawing?: Drawing;
  fault?: string;
}

/** It includes the download of the library. */
const PATIENCE_MS = 30_000;

// A graph can take minutes to lay out, and only a worker can be stopped.
let worker: Worker | undefined;
let queue: Promise<Outcome> = Promise.resolve({});

const inWorker = (kind: DrawingKind, source: string) =>
  new Promise<Outcome>((resolve) => {
    worker ??= new Worker(new URL('./drawing-worker.ts', import.meta.url), { type: 'module' });
    const timer = setTimeout(() => {
      worker?.terminate();
      worker = undefined;
      resolve({ fault: 'It takes too long to lay out' });
    }, PATIENCE_MS);
    worker.onmessage = ({ data }: MessageEvent<Outcome>) => {
      clearTimeout(timer);
      resolve(data);
    };
    worker.postMessage({ kind, source });
  });

/** A formula or a diagram. It shows as its source until it is drawn, or if it has a fault. */
export function Drawn({ kind, source }: { kind: DrawingKind; source: string }) {
  const { data: { drawing, fault } = {} } = useQuery({
    queryKey: ['drawing', kind, source],
    staleTime: Number.POSITIVE_INFINITY,
    queryFn({ signal }) {
      // What was typed over while it waited is skipped.
      queue = queue.then(() => (signal.aborted ? {} : inWorker(kind, source)));
      return queue;
    },
  });
  if (!drawing)
    return (
      <>
        <code title={fault}>{source}</code>
        {fault && kind !== 'inline-maths' && (
          <Span display="block" mt="2" textStyle="xs" color="fg.error" whiteSpace="normal">
            This could not be drawn: {fault}
          </Span>
        )}
      </>
    );

  // As an image, it can run no script and load nothing.
  const url = `data:image/svg+xml,${encodeURIComponent(drawing.svg)}`;
  const width = `${drawing.width}em`;
  if (kind === 'diagram')
    return <chakra.img data-drawn src={url} alt={source} mx="auto" maxW="full" style={{ width }} />;
  return (
    <Span
      data-drawn
      role="img"
      aria-label={source}
      display={kind === 'maths' ? 'block' : 'inline-block'}
      mx="auto"
      maxW="full"
      bg="currentColor"
      style={{
        width,
        aspectRatio: drawing.width / drawing.height,
        verticalAlign: `${-drawing.depth}em`,
        mask: `url("${url}") center / contain no-repeat`,
      }}
    />
  );
}
