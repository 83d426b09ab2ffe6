import { handle } from '#functions/middleware/endpoint.ts';
import { forClient } from '#functions/services/portal/conversation.ts';
import { checkNotRejected, publish } from '#functions/services/portal/publish.ts';
import { checkHasNoOriginals } from '#functions/services/reports/evidence.ts';
import { commentsOf } from '#functions/store/comments.ts';
import { allOf } from '#functions/store/entity.ts';
import { findings } from '#functions/store/findings.ts';
import { getContent, getVersion } from '#functions/store/reports.ts';
import { publishingApi } from '#shared/contracts/portal.ts';
import { forbidden, invalid, notFound } from '#shared/domain/common/refusal.ts';
import { may } from '#shared/domain/people/access.ts';
import { outward, PortalVersion, replacing } from '#shared/domain/portal/portal.ts';

export const handler = handle(publishingApi.version, async (call) => {
  const { host, user, project, params, body } = call;
  const header = await getVersion(host, project.pid, params.version);
  if (header.signOff !== 'signedoff') {
    if (!may(user, 'author', project)) throw forbidden('You may publish only versions that are signed off');
    if (header.type === 'final') throw invalid("A final version can't be published until it is signed off");
  }
  // A signed final version had every approval. Any other may hold a finding that was rejected, then or since.
  if (header.type !== 'final') {
    const held = (await getContent(host, header)).findings;
    const keys = [...new Set(held.map(({ fid }) => fid))].map((fid) => ({ pid: project.pid, fid }));
    checkNotRejected([...held, ...(await findings.getMany(host, keys))], project);
  }
  await checkHasNoOriginals(host, header);
  const onVersion = (await allOf(commentsOf(host, project.pid))).filter(
    ({ version }) => version === header.version,
  );
  const missing = body.find(({ id }) => !onVersion.some((comment) => comment.id === id));
  if (missing) throw notFound(`Not exists: comment ${missing.id} on version ${header.version}`);

  const chosen = new Set(body.map(({ id }) => id));
  const comments = await forClient(
    host,
    outward(onVersion).filter(({ id }) => chosen.has(id)),
  );
  const evidence = project.type === 'pentest' ? (await getContent(host, header)).evidence : undefined;
  const version = PortalVersion.parse({ ...header, evidence });
  await publish(call, {
    type: 'version.published',
    title: `version ${version.version} of the report`,
    data: { version, comments },
    apply: (portal) => ({
      versions: replacing(portal.versions, [version], (each) => each.version),
      comments: replacing(portal.comments, comments, ({ id }) => id),
    }),
  });
  return comments;
});
