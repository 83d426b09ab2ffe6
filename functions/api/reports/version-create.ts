import { randomUUID } from 'node:crypto';
import { handle } from '#functions/middleware/endpoint.ts';
import { signedOff, takePublicEdition, takeSnapshot } from '#functions/services/reports/versions.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { lastVersionNumber, putContent, type StoredVersion, versions } from '#functions/store/reports.ts';
import { versionApi } from '#shared/contracts/report.ts';
import { blockingSignOff } from '#shared/domain/findings/review.ts';
import { may } from '#shared/domain/people/access.ts';
import { documentName, editionName } from '#shared/domain/reports/report.ts';

export const handler = handle(versionApi.create, ({ host, user, project, body }) => {
  const { pid } = project;
  const editionOf = body.editionOf ?? undefined;
  const folder = randomUUID();
  return retrying(async () => {
    const version = (await lastVersionNumber(host, pid)) + 1;
    const { content, reserveIds } = editionOf
      ? { content: await takePublicEdition(host, pid, editionOf), reserveIds: undefined }
      : await takeSnapshot(host, project);
    const signs = body.signOff === 'signedoff' && may(user, 'sign-off', project);
    const header: StoredVersion = {
      pid,
      version,
      folder,
      type: content.report.type,
      editionOf,
      signable: blockingSignOff(content).length === 0,
      name: editionOf
        ? editionName(content.project.name, version)
        : documentName(content.report.type, project.name, version),
      findingCount: content.findings.length,
      ...(signs ? signedOff(content, user.email) : { signOff: 'pending' }),
      pdf: 'rendering',
      docx: 'rendering',
      md: 'rendering',
      creator: user.email,
      created: Date.now(),
      rev: 1,
    };
    await putContent(host, header, content);
    await commit(host, [
      versions.save(header),
      ...(reserveIds ? [reserveIds] : []),
      logged({ pid, user: user.email, type: 'report', action: 'generate', title: header.name }),
      enqueue('reports', { pid, version }),
      enqueue('search', { pid }),
    ]);
    return header;
  });
});
