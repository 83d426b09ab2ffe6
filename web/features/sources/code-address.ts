import { useLocation, useNavigate, useSearchParams } from 'react-router';
import { anchorOf } from '#shared/domain/sources/location.ts';
import { rootOf } from '#shared/domain/sources/source.ts';
import { useEngagement } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import type { Lines } from '#web/ui/code/lines.ts';

/** Reads `#L10-20`, and `#L10` and `#L10-L20` as code hosts write them. */
export function linesIn(hash: string): Lines | undefined {
  const [, first, last = first] = /^#L(\d+)(?:-L?(\d+))?$/.exec(hash) ?? [];
  if (!first) return undefined;
  return { start: Number(first), end: Math.max(Number(first), Number(last)) };
}

export const positionsOf = ({ start, end }: Lines) => ({ start: { line: start }, end: { line: end } });

/** The source, file and lines that the URL names. `source` is undefined if the project doesn't have it. */
export function useCodeAddress() {
  const engagement = useEngagement();
  const { sources } = engagement;
  const [params] = useSearchParams();
  const { hash, search, key } = useLocation();
  const navigate = useNavigate();
  const id = params.get('source');
  const source = id
    ? (sources.find(({ sid }) => sid === id) ?? sources.find((each) => rootOf(each) === id))
    : sources.findLast(({ selected }) => selected);
  return {
    source,
    file: params.get('file') ?? undefined,
    lines: linesIn(hash),
    /** Differs each time the user goes somewhere, even to the same lines. */
    visit: key,
    /** Opens a file, by default of the source on screen. The browser's Back returns from it. */
    open(file: string, line?: number, sid = source?.sid) {
      const anchor = line ? anchorOf(positionsOf({ start: line, end: line })) : '';
      void navigate(paths.code(engagement, { source: sid, file }) + anchor);
    },
    selectLines(lines: Lines | undefined) {
      void navigate(
        { search, hash: lines ? anchorOf(positionsOf(lines)) : '' },
        { replace: true, flushSync: true },
      );
    },
  };
}
