import { handle } from '#functions/middleware/endpoint.ts';
import { checkIsAtRest, eraseSource } from '#functions/services/sources/erase-source.ts';
import { heldSources } from '#functions/services/sources/source-access.ts';
import { erasureApi } from '#shared/contracts/source.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import { knownSource, rootOf } from '#shared/domain/sources/source.ts';

export const handler = handle(erasureApi.erase, async ({ host, user, engagement, params: { pid }, body }) => {
  const held = await heldSources(host, engagement);
  const chosen = body.sids.map((sid) => {
    const source = held.find(({ sid: root }) => root === rootOf(knownSource(sid)));
    if (!source) throw notFound(`sids: ${sid} is not held here`);
    return source;
  });
  for (const { sid } of chosen) await checkIsAtRest(host, pid, sid);
  for (const { sid } of new Set(chosen)) await eraseSource(host, pid, sid, user.email);
  return chosen;
});
