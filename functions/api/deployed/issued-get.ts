import { handle } from '#functions/middleware/endpoint.ts';
import { filesWithHash } from '#functions/store/issued.ts';
import { versions } from '#functions/store/reports.ts';
import { type Issued, issuedApi } from '#shared/contracts/deployed.ts';

export const handler = handle(issuedApi.get, async ({ host, query }) => {
  let answer: Issued = { issued: false };
  // A fork can issue the very same file as its original. Either one's sign-off covers it.
  for (const file of await filesWithHash(host, query.sha256)) {
    const header = await versions.get(host, file);
    if (!header) continue;
    answer = { ...file, issued: true, type: header.type, signedOff: header.signOff === 'signedoff' };
    if (answer.signedOff) break;
  }
  return answer;
});
