/** The memory that one process needs for all three files of a long report, as Lambda makes them: `npm run bench report-memory`. */
import { render } from '#functions/engines/reports/render.ts';
import { renderedFormats } from '#shared/domain/reports/report.ts';
import { held } from './support/figures.ts';
import { inputOf } from './support/long-report.ts';

const FINDINGS = 3000;
const MOST_GB = 1.5;

const input = inputOf(FINDINGS);
for (const format of renderedFormats) {
  const started = process.cpuUsage();
  const outcome = await render(format, input);
  if ('error' in outcome) throw new Error(outcome.error);
  const seconds = (process.cpuUsage(started).user / 1e6).toFixed(0);
  const peak = held(process.resourceUsage().maxRSS / 2 ** 20, MOST_GB);
  console.log(`${format}: ${seconds} s of CPU; peak so far ${peak} GB (at most ${MOST_GB})`);
}
