import { randomUUID } from 'node:crypto';
import type { Host } from '#functions/integrations/host.ts';
import { withPeopleResolved } from '#functions/services/quotes/save-quote.ts';
import { write } from '#functions/store/commit.ts';
import { commentApi } from '#shared/contracts/comment.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { addDays } from '#shared/domain/overview/days-off.ts';
import type { Quote, QuoteFields } from '#shared/domain/quotes/quote.ts';
import { newQuote } from '#shared/domain/quotes/quote-rules.ts';
import type { QuoteStatus } from '#shared/domain/quotes/quote-status.ts';
import { HARBOR_VAULT } from './audit.ts';
import { weeks } from './calendar.ts';
import { recorded } from './history/deal.ts';
import { on } from './history/past.ts';
import { addressOf, type Staff } from './people.ts';
import { uploadCode } from './upload.ts';

const inDays = (days: number) => addDays(new Date().toISOString().slice(0, 10), days);

const quotedBy = (quoter: 'lead' | 'auditor' | 'auditor2') => ({ assignees: [addressOf(quoter)] });

/** Each request, the statuses that it has been through since, and how many days ago it came in. */
const pipeline = (): [Pick<Quote, 'name'> & Partial<QuoteFields>, QuoteStatus[], number][] => [
  [
    {
      name: 'Tidepool Lending Markets',
      client: 'Tidepool Finance',
      ...quotedBy('auditor2'),
      tags: ['DeFi', 'Lending'],
      loc: 2140,
      cloc: 5320,
      estimation: { min: 15, max: 20 },
      auditorCount: 2,
      price: 42_000,
    },
    ['doable', 'paid', 'onboarded'],
    24,
  ],
  [
    {
      name: 'Quill Grants Escrow',
      client: 'Quill Foundation',
      ...quotedBy('auditor'),
      tags: ['Payment'],
      loc: 780,
      cloc: 1410,
      estimation: { min: 6, max: 8 },
      price: 16_500,
      schedule: weeks(6),
    },
    ['doable', 'signed'],
    17,
  ],
  [
    {
      name: 'Lantern Light Client',
      client: 'Lantern Network',
      ...quotedBy('lead'),
      tags: ['Bridge'],
      loc: 3860,
      cloc: 9150,
      estimation: { min: 28, max: 36 },
      auditorCount: 2,
      price: 78_000,
      notes: 'They decide after their board meeting. The relayer is out of scope.',
    },
    ['doable'],
    11,
  ],
  [
    {
      name: 'Meridian Merchant App',
      client: 'Meridian Pay',
      type: 'pentest',
      ...quotedBy('auditor2'),
      deadline: inDays(-1),
      notes: 'Both apps, or only iOS? Asked Sam on Monday.',
    },
    ['unclear'],
    7,
  ],
  [
    {
      name: 'Tidepool Stablecoin',
      client: 'Tidepool Finance',
      tags: ['StableCoin', 'ERC-20'],
      erc20: true,
      loc: 1650,
      bases: [{ base: 'Liquity', loc: 900 }],
      deadline: inDays(6),
    },
    [],
    2,
  ],
];

/** Harbor Vault again with one contract more, so that most of its lines are known. */
export async function seedQuoteWithCode({ bd, auditor }: Staff): Promise<void> {
  const body = {
    name: 'Harbor Fee Splitter',
    client: 'Harbor Labs',
    ...quotedBy('auditor'),
    tags: ['DeFi', 'Staking'],
    bases: [{ base: 'Harbor Vault' }],
    deadline: inDays(1),
  };
  const { qid } = await bd.call(quoteApi.create, { body });
  await uploadCode(bd, qid, 'harbor-fees', [...HARBOR_VAULT, 'fees']);
  await auditor.call(taskApi.schedule, {
    body: { qid, autorun: true, taskRequests: [{ checkId: 'cloc2' }] },
  });
  const text = '@auditor they would like this done straight after the vault. Can you size it by tomorrow?';
  await bd.call(commentApi.create, { params: { pid: qid }, body: { text } });
}

/** No endpoint can date a change, so these go straight into the store. */
async function seedDatedQuotes(host: Host): Promise<void> {
  for (const [fields, statuses, age] of pipeline()) {
    const requested = newQuote({ qid: randomUUID(), ...fields, created: on(inDays(-age)) }, addressOf('bd'));
    const quote = await withPeopleResolved(host, requested);
    await write(host, recorded(quote, statuses, () => Math.floor(age / (statuses.length + 1)) + 0.1).writes);
  }
}

/** The open quotes, in every status group. With `pastIn`, the firm's host, they came in over the last weeks. */
export async function seedQuotes(staff: Staff, pastIn?: Host): Promise<void> {
  if (pastIn) return seedDatedQuotes(pastIn);
  for (const [body, statuses] of pipeline()) {
    const { qid } = await staff.bd.call(quoteApi.create, { body });
    for (const status of statuses)
      await staff[status === 'doable' ? 'lead' : 'bd'].call(quoteApi.update, {
        params: { qid },
        body: { status },
      });
  }
}
