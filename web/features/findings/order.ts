import { findingApi } from '#shared/contracts/finding.ts';
import { inReportOrder } from '#shared/domain/findings/display-id.ts';
import { type Finding, isReported } from '#shared/domain/findings/finding.ts';
import { api } from '#web/api/client.ts';
import { useAction } from '#web/api/mutations.ts';
import { useProject } from '#web/api/project.ts';
import { invalidate, setCached, useApi } from '#web/api/queries.ts';
import { inTurn } from './in-turn.ts';

const BY_SEVERITY: unknown[] = [];

/** The report's custom order, as fids, and the ways to change it. */
export function useOrder(findings: readonly Finding[]) {
  const params = { pid: useProject().pid, fid: 'order' };
  const { data } = useApi(findingApi.get, { params });
  const fids: unknown[] = data && 'order' in data && Array.isArray(data.order) ? data.order : BY_SEVERITY;
  const { mutate } = useAction(
    (body: { order: string[]; seen?: string[] }) =>
      inTurn(() => api.call(findingApi.update, { params, body })).catch((error: unknown) => {
        void invalidate(findingApi.get);
        throw error;
      }),
    { failure: 'Order Update Failed' },
  );

  /** With `seen`, the order that was on screen, the server makes only this move and keeps colleagues'. */
  function save(order: string[], seen?: string[]) {
    setCached(findingApi.get, { params }, { ...params, order });
    mutate({ order, seen });
  }

  return {
    fids,
    reset: () => save([]),
    /** Puts a finding where `target` is. Those that the filters hide keep their places. */
    move(finding: Finding, target: Finding) {
      // A save made before the stored order has arrived would replace it.
      if (!data) return;
      const all = inReportOrder(findings.filter(isReported), fids).map(({ fid }) => fid);
      save(all.filter((fid) => fid !== finding.fid).toSpliced(all.indexOf(target.fid), 0, finding.fid), all);
    },
  };
}
