import { handle } from '#functions/middleware/endpoint.ts';
import { commentWrites } from '#functions/services/comments/comments.ts';
import { changeFinding } from '#functions/services/findings/change-finding.ts';
import { changeReport } from '#functions/services/reports/change-report.ts';
import { getComment } from '#functions/store/comments.ts';
import { commentApi } from '#shared/contracts/comment.ts';
import { subjectAt } from '#shared/domain/comments/comment.ts';
import { findPassage } from '#shared/domain/comments/passage.ts';
import { text } from '#shared/domain/common/fields.ts';
import { changesBetween, revise } from '#shared/domain/common/merge.ts';
import { conflict, invalid } from '#shared/domain/common/refusal.ts';
import { REPORT, textsIn } from '#shared/domain/live/draft.ts';

export const handler = handle(commentApi.accept, async (call) => {
  const { host, user, project, params } = call;
  const read = () => getComment(host, project.pid, params.id);
  const subject = subjectAt((await read()).location) ?? '';

  /** The text and the comment change in one transaction, so a second press can't apply it twice. */
  async function accept(record: object) {
    const before = await read();
    const { passage, suggestion, acceptedBy } = before;
    if (acceptedBy) return { edits: {}, writes: [] };
    if (!passage || suggestion === undefined || before.deleted)
      throw invalid('This comment suggests no edit');
    const old = textsIn(subject, record)[passage.field] ?? '';
    const place = findPassage(old, passage);
    if (!place)
      throw conflict('The saved text does not have these words. They have changed, or are not yet saved');
    const edited = old.slice(0, place.from) + suggestion + old.slice(place.to);
    const [issue] = text.safeParse(edited).error?.issues ?? [];
    if (issue) throw invalid(`${passage.field}: ${issue.message}`);
    const after = revise(before, { ...before, resolved: true, acceptedBy: user.email });
    return {
      edits: { [passage.field]: edited },
      writes: commentWrites(after, user, 'update', changesBetween(before, after)),
    };
  }

  if (!subject) throw invalid('This comment suggests no edit');
  await (subject === REPORT ? changeReport(call, accept) : changeFinding(call, subject, {}, accept));
  return read();
});
