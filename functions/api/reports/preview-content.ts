import { handle } from '#functions/middleware/endpoint.ts';
import { takeSnapshot } from '#functions/services/reports/versions.ts';
import { previewApi } from '#shared/contracts/report.ts';

export const handler = handle(
  previewApi.content,
  async ({ host, project }) => (await takeSnapshot(host, project)).content,
);
