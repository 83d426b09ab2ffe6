import { handle } from '#functions/middleware/endpoint.ts';
import { publish } from '#functions/services/portal/publish.ts';
import { getPortal } from '#functions/store/portal.ts';
import { publishingApi } from '#shared/contracts/portal.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { invalid } from '#shared/domain/common/refusal.ts';

const among = <T>(wanted: T[] = [], published: T[]) => published.filter((each) => wanted.includes(each));

export const handler = handle(publishingApi.withdraw, async (call) => {
  const { body } = call;
  const before = await getPortal(call.host, call.project.pid);
  const fids = among(
    body.fids,
    before.findings.map(({ fid }) => fid),
  );
  const versions = among(
    body.versions,
    before.versions.map(({ version }) => version),
  );
  const vulnerabilities = among(
    body.vulnerabilities,
    before.vulnerabilities.map(({ id }) => id),
  );
  const parts = Object.entries({ finding: fids, version: versions, 'vulnerability report': vulnerabilities })
    .filter(([, items]) => items.length > 0)
    .map(([noun, items]) => countOf(items.length, noun));
  if (parts.length === 0) throw invalid('None of these is published');

  const stays = ({ version = 0 }) => !versions.includes(version);
  await publish(call, {
    type: 'withdrawn',
    title: parts.join(', '),
    data: { fids, versions, vulnerabilities },
    apply: (portal) => ({
      findings: portal.findings.filter(({ fid }) => !fids.includes(fid)),
      versions: portal.versions.filter(stays),
      comments: portal.comments.filter(stays),
      vulnerabilities: portal.vulnerabilities.filter(({ id }) => !vulnerabilities.includes(id)),
    }),
  });
});
