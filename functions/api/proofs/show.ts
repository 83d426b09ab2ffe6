import { handle } from '#functions/middleware/endpoint.ts';
import { logged } from '#functions/store/activity.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { commit, MAX_WRITES, retrying } from '#functions/store/commit.ts';
import { fvResults } from '#functions/store/fv-results.ts';
import { fvResultApi } from '#shared/contracts/fv-result.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { revise } from '#shared/domain/common/merge.ts';

export const handler = handle(
  fvResultApi.show,
  async ({ host, user, params: { pid }, body: { rids, visible } }) => {
    const keys = [...new Set(rids)].map((rid) => ({ pid, rid }));
    for (const chunk of chunksOf(keys, MAX_WRITES - 1))
      await retrying(async () => {
        const changed = (await fvResults.getMany(host, chunk)).filter((result) => result.visible !== visible);
        if (changed.length === 0) return;
        const updatedAt = new Date().toISOString();
        const title = countOf(changed.length, 'model-checker result');
        await commit(host, [
          ...changed.map((result) => fvResults.save(revise(result, { ...result, visible, updatedAt }))),
          logged({ pid, user: user.email, type: 'proof', action: visible ? 'show' : 'hide', title }),
        ]);
      });
  },
);
