import { chunksOf } from '#functions/store/chunks.ts';
import { commit, MAX_WRITES, retrying } from '#functions/store/commit.ts';
import { fvResults } from '#functions/store/fv-results.ts';
import { hashOf } from '#functions/store/rows.ts';
import { MODEL_CHECKER } from '#shared/domain/proofs/fv-result.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { rootOf } from '#shared/domain/sources/source.ts';
import type { CheckHooks } from './hooks.ts';

export const hooks: CheckHooks = {
  /** A result's id follows from what it is about, so another run replaces it and keeps what auditors added. */
  async store(host, { pid, qid, tid, checkId, sources }, { modelCheckerResults = [] }) {
    if (qid) return [];
    const found = modelCheckerResults.map((result, order) => {
      const { root, path } = splitFile(result.location?.file ?? '');
      const sid = (sources.find((source) => rootOf(source) === root) ?? sources[0])?.sid ?? '';
      const identity = JSON.stringify([checkId, path, result.contract, result.function, result.property]);
      return {
        ...result,
        pid,
        sid,
        rid: `${sid}#${hashOf(identity).slice(0, 16)}`,
        type: MODEL_CHECKER,
        tid,
        order,
      };
    });
    for (const chunk of chunksOf(
      [...new Map(found.map((result) => [result.rid, result])).values()],
      MAX_WRITES,
    ))
      await retrying(async () => {
        const stored = new Map((await fvResults.getMany(host, chunk)).map((result) => [result.rid, result]));
        const now = new Date().toISOString();
        const saves = chunk.flatMap((result) => {
          const {
            visible = false,
            comment = '',
            createdAt = now,
            rev = 0,
            ...old
          } = stored.get(result.rid) ?? {};
          const isSaved = 'tid' in old && old.tid === tid;
          return isSaved
            ? []
            : fvResults.save({ ...result, visible, comment, createdAt, updatedAt: now, rev: rev + 1 });
        });
        if (saves.length > 0) await commit(host, saves);
      });
    return [];
  },
};
