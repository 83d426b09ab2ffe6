import { formatAmount } from '#shared/domain/common/numbers.ts';
import { type Address, explorerUrl, type Transaction } from '#shared/domain/projects/incident.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { optionLabel } from '#shared/domain/projects/project-options.ts';
import { column, plain, separated, table, titled, withCodeSpans } from './blocks.ts';
import { utcTimeOf } from './dates.ts';
import type { Draft, Run } from './model.ts';

export const lossOf = ({ loss }: Project) => (loss ? formatAmount(loss.amount, loss.currency) : '');

export const timeline = ({ timeline = [] }: Project): Draft[] =>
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

export const evidence = (project: Project): Draft[] => [
  ...titled('Transactions', onChain('Transaction', project.transactions)),
  ...titled('Addresses', onChain('Address', project.addresses)),
];

/** A party to a transfer. An address that the incident lists takes its note as a name, and links to its explorer. */
function party(name: string, { addresses = [] }: Project): Run[] {
  if (!/^0x[0-9a-f]+$/i.test(name)) return [{ text: name, bold: true }];
  const known = addresses.find(({ address }) => address === name.toLowerCase());
  return separated(
    [
      known?.note ? [{ text: known.note, bold: true }] : [],
      [{ text: name, code: true, href: known && explorerUrl(known) }],
    ],
    '\n',
  );
}

export const flowOfFunds = (project: Project): Draft[] =>
  table(
    [
      column('Step', 7),
      column('From', 27),
      column('', 5, 'center'),
      column('To', 27),
      column('Amount', 34, 'right'),
    ],
    (project.flows ?? []).map(({ from, to, amount, asset, note }, index) => [
      [{ text: `${index + 1}`, muted: true }],
      party(from, project),
      [{ text: '→', muted: true }],
      party(to, project),
      separated(
        [[{ text: formatAmount(amount, asset), bold: true }], note ? [{ text: note, muted: true }] : []],
        '\n',
      ),
    ]),
  );
