import { consume } from '#functions/middleware/worker.ts';
import { countVisit } from '#functions/services/stats/count-time.ts';
import { failRebuild, rebuildStep } from '#functions/services/stats/rebuild.ts';
import { forgetIfGone, recountProject } from '#functions/services/stats/recount-project.ts';
import { recountQuote } from '#functions/services/stats/recount-quote.ts';
import { workers } from '#shared/contracts/workers.ts';

/**
 * The tables hold facts, a small record for each project, deal and month of visits, and not monthly sums: a median
 * needs every value, and a fact can be recounted where a sum could only be adjusted. A message only names what
 * changed, so one that comes twice or late does no harm. A change to what is counted needs a rebuild.
 */
export const handler = consume(workers.keepStats, {
  async work(host, message) {
    if ('step' in message) return rebuildStep(host, message.step);
    if ('pid' in message) return recountProject(host, message.pid, message.fids);
    if ('qid' in message) {
      const quote = await recountQuote(host, message.qid);
      // A project's facts hold its quote's estimate.
      if (quote?.convertedTo) await recountProject(host, quote.convertedTo, []);
      return;
    }
    await countVisit(host, message.visit);
    if (message.visit.pid) await forgetIfGone(host, message.visit.pid);
  },
  async giveUp(host, message, cause) {
    if ('step' in message) await failRebuild(host, message.step, cause);
  },
});
