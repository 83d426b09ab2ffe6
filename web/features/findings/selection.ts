import { useMemo, useState } from 'react';
import type { Finding } from '#shared/domain/finding.ts';
import { useProject } from '#web/api/project.ts';
import { useUrlState } from '#web/ui/url-state.ts';
import { applyFilters, defaultView, filterNames, inView, orderOf, viewNames } from './views.ts';

/** The view, its rows and the open finding, as the URL gives them. */
export function useSelection(findings: readonly Finding[]) {
  const project = useProject();
  const [params, setParams] = useUrlState();
  const fid = params.get('fid');
  const linked = findings.find((finding) => finding.fid === fid);
  const view = viewNames.find((name) => name === params.get('view')) ?? defaultView(findings, linked);
  const [q, severity, check, scope] = filterNames.map((name) => params.get(name));
  const filtered = useMemo(
    () => applyFilters(findings, { q, severity, check, scope }),
    [findings, q, severity, check, scope],
  );
  const rows = useMemo(() => inView(filtered, view, project).sort(orderOf(view)), [filtered, view, project]);
  // Rows leave a moment after they are dealt with, and must not be opened again meanwhile.
  const [dealtWith, setDealtWith] = useState<ReadonlySet<Finding>>(new Set());
  const current = fid ? linked : rows.find((row) => !dealtWith.has(row));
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
      const fids = new Set(done.map((finding) => finding.fid));
      const remains = (row: Finding) => !fids.has(row.fid);
      if (!current || remains(current)) return;
      setDealtWith(new Set(done));
      open(rows.slice(at + 1).find(remains) ?? rows.findLast(remains));
    },
  };
}

export type Selection = ReturnType<typeof useSelection>;
