import { z } from 'zod';
import { ClientResponse, type Comment, findingPlace } from '#shared/domain/comments/comment.ts';

/** What a client has put on record about a finding: an acknowledgement or a fix, with their note. */
export const Statement = ClientResponse.extend({ fid: z.string(), note: z.string(), created: z.int() });
export type Statement = z.infer<typeof Statement>;

/** The statements among `comments` that are about these findings, in the comments' order. */
export function statementsIn(comments: readonly Comment[], fids: Iterable<string>): Statement[] {
  const fidAt = new Map([...fids].map((fid) => [findingPlace(fid), fid]));
  return comments.flatMap(({ location, response, text, created, deleted }) => {
    const fid = fidAt.get(location);
    return fid && response && !deleted ? { ...response, fid, note: text, created } : [];
  });
}
