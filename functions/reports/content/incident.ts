import type { Block } from '#functions/reports/document.ts';
import { type Address, explorerUrl, type Transaction } from '#shared/domain/incident.ts';
import type { Project } from '#shared/domain/project.ts';
import { optionLabel } from '#shared/domain/project-options.ts';
import type { ReportVersion } from '#shared/domain/report.ts';
import { column, plain, separated, table, titled } from './blocks.ts';
import { utcTimeOf } from './dates.ts';
import { withCodeSpans } from './markdown.ts';

export function lossOf({ loss }: Project): string {
  if (!loss) return '';
  const digits = { minimumFractionDigits: Number.isInteger(loss.amount) ? 0 : 2, maximumFractionDigits: 18 };
  return `${loss.amount.toLocaleString('en-US', digits)} ${loss.currency}`;
}

/** An incident's main finding, which is several if it was split by file. */
export const rootCauses = ({ project, findings }: ReportVersion) =>
  findings.filter(({ fid }) => project.type === 'incident' && fid === project.incidentFid);

export const timeline = ({ timeline = [] }: Project): Block[] =>
  table(
    [column('Time (UTC)', 23), column('Event', 77)],
    timeline.map(({ time, event }) => [
      [{ text: utcTimeOf(time), code: true }],
      separated(event.split('\n').map(withCodeSpans), '\n'),
    ]),
  );

const onChain = (title: string, items: readonly (Transaction | Address)[] = []) =>
  table(
    [column('Chain', 14), column(title, 86)],
    items.map((item) => [
      plain(optionLabel(item.chain)),
      separated(
        [
          plain(item.note),
          [{ text: 'hash' in item ? item.hash : item.address, code: true, href: explorerUrl(item) }],
        ],
        '\n',
      ),
    ]),
  );

export const evidence = (project: Project): Block[] => [
  ...titled('Transactions', onChain('Transaction', project.transactions)),
  ...titled('Addresses', onChain('Address', project.addresses)),
];
