import { useMemo } from 'react';
import type { Finding } from '#shared/domain/finding.ts';
import { useProject } from '#web/api/project.ts';
import { useUrlState } from '#web/ui/url-state.ts';
import { applyFilters, defaultView, inView, orderOf, viewNames } from './views.ts';

/** The view, its rows and the open finding, as the URL gives them. */
export function useSelection(findings: readonly Finding[]) {
  const project = useProject();
  const [params, setParams] = useUrlState();
  const fid = params.get('fid');
  const linked = findings.find((finding) => finding.fid === fid);
  const view = viewNames.find((name) => name === params.get('view')) ?? defaultView(findings, linked);
  const filtered = useMemo(() => applyFilters(findings, params), [findings, params]);
  const rows = useMemo(() => inView(filtered, view, project).sort(orderOf(view)), [filtered, view, project]);
  const current = fid ? linked : rows[0];
  const at = current ? rows.indexOf(current) : -1;
  const open = (finding: Finding | undefined) => setParams({ view, fid: finding?.fid });

  return {
    params,
    view,
    /** In every view. */
    filtered,
    rows,
    current,
    at,
    open,
    /** Changes the view or filters, and starts again at the top. */
    narrow: (changes: Record<string, string | undefined>) => setParams({ view, fid: undefined, ...changes }),
    /** Moves off findings that have been dealt with, to the nearest one that hasn't. */
    moveOn(done: readonly Finding[]) {
      if (!current || !done.includes(current)) return;
      const remains = (row: Finding) => !done.includes(row);
      open(rows.slice(at + 1).find(remains) ?? rows.findLast(remains));
    },
  };
}

export type Selection = ReturnType<typeof useSelection>;
