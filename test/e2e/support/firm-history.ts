/** A random history of deals and projects, played through the API, and the tables that a plain count of it gives. */
import { chanceFrom } from '#lib/demo/history/chance.ts';
import { activityApi } from '#shared/contracts/activity.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { firmApi, userApi } from '#shared/contracts/people.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { uploadApi } from '#shared/contracts/source.ts';
import { smallRepository } from '#test/support/samples.ts';

const DAY = 86_400_000;
const dayOf = (time) => new Date(time).toISOString().slice(0, 10);
const monthOf = (time) => dayOf(time).slice(0, 7);
const daysFrom = (first, last) =>
  Array.from({ length: (Date.parse(last) - Date.parse(first)) / DAY + 1 }, (_, day) =>
    dayOf(Date.parse(first) + day * DAY),
  );
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const count = (items, wanted) => items.filter(wanted).length;
const percent = (part, whole) => (whole > 0 ? (100 * part) / whole : null);
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted.length > 0 ? (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2 : null;
}

const AUDITORS = ['auditor', 'auditor2', 'outsider'];
const at = (user) => `${user}@example.com`;
const SETTLED = ['signed', 'paid', 'onboarded', 'converted'];
const NEXT = {
  'to-quote': ['doable', 'doable', 'doable', 'undoable'],
  undoable: ['doable', 'inactive'],
  doable: ['signed', 'signed', 'paid', 'lost'],
  signed: ['paid', 'onboarded', 'onboarded', 'inactive'],
  paid: ['onboarded'],
  onboarded: ['converted'],
};
const SEVERITIES = { critical: ['Critical', 100], medium: ['Medium', 25], info: ['Informational', 1] };
const CATEGORIES = { 'data-flow': 'Data Flow', 'logical-issue': 'Logical Issue' };

export async function playHistory(staff, seed) {
  const chance = chanceFrom(seed);
  const pick = (items) => chance.shuffled(items)[0];
  const { admin } = staff;
  const now = Date.now();
  const near = (low, high) => now + Math.round(chance.between(low, high)) * DAY;
  const span = (start = near(-50, 0)) => [dayOf(start), dayOf(start + pick([4, 11, 25]) * DAY)];
  const [deals, projects, visits] = [[], [], []];
  const holidays = [{ name: 'Retreat', days: span() }];
  const leave = { auditor: [{ days: span() }] };
  await admin.call(firmApi.update, { body: { holidays } });
  await admin.call(userApi.leave, { params: { email: at('auditor') }, body: { leave: leave.auditor } });

  const terms = () => ({
    ...{
      name: 'Deal',
      assignees: chance
        .shuffled(AUDITORS)
        .slice(pick([1, 2]))
        .map(at),
      schedule: span(),
    },
    estimation: { min: 3, max: pick([5, 9]) },
    ...pick([
      { price: pick([9500, 12_500.5]), currency: 'USD' },
      { price: pick([0.003, 1.25]), currency: 'ETH' },
    ]),
  });

  /** What a person who watches the deal would note after each step. */
  function note(deal, quote) {
    const { status, stamps } = quote;
    const wasSigned = deal.won?.qid === quote.qid;
    deal.quote = quote;
    deal.seen.add(status);
    if (status === 'doable' || status === 'undoable') deal.answered ??= stamps[status];
    if (SETTLED.includes(status)) deal.won = { ...quote, month: deal.won?.month ?? monthOf(stamps[status]) };
    else if (wasSigned) deal.won = undefined;
  }

  async function work(project, estimate) {
    const params = { pid: project.pid };
    const [author] = project.assignees.map((email) => email.split('@')[0]);
    const bytes = smallRepository();
    const { id, url } = await admin.call(uploadApi.create, {
      params,
      body: { name: 'code.tar.gz', size: bytes.length },
    });
    await fetch(url, { method: 'PUT', body: bytes });
    await admin.call(uploadApi.complete, { params: { ...params, id } });
    while ((await admin.call(projectApi.get, { params })).loc === 0)
      await new Promise((wake) => setTimeout(wake, 50));
    const body = Array.from({ length: pick([2, 5]) }, () => ({
      ...{
        title: 'Flaw',
        severity: pick(Object.keys(SEVERITIES)),
        category: [pick(Object.keys(CATEGORIES))],
      },
      ...pick([
        {},
        {},
        { visible: false },
        {
          origin: { type: 'tool', toolId: 'Scanner' },
          triage: { status: pick(['valid', 'invalid', 'pending']) },
        },
      ]),
    }));
    const findings = await staff[author].call(findingApi.create, { params, body });
    const visit = { type: 'page', action: 'view', duration: pick([600, 4500]) };
    visits.push(await staff[author].call(activityApi.push, { query: params, body: visit }));
    for (const status of pick([
      [],
      ['paused'],
      ['canceled'],
      ['delivered'],
      ['delivered'],
      ['delivered', 'archived'],
      ['archived'],
    ]))
      await admin.call(projectApi.override, { params, body: { status, reason: 'History' } });
    projects.push({ ...(await admin.call(projectApi.get, { params })), findings, estimate });
  }

  for (let made = 0; made < 24; made++) {
    const body = {
      ...terms(),
      created: near(-100, -1),
      status: pick(['to-quote', 'to-quote', 'doable', 'paid']),
    };
    const deal = { created: body.created, seen: new Set() };
    note(deal, await admin.call(quoteApi.create, { body }));
    deals.push(deal);
    for (let step = pick([0, 2, 3, 5, 6]); step > 0 && deal.quote.status !== 'converted'; step--) {
      const { qid, status, estimation } = deal.quote;
      const next = chance.happens(0.2) ? undefined : pick(NEXT[status] ?? []);
      if (next === 'converted')
        await work(
          await admin.call(quoteApi.convert, { params: { qid }, body: { days: pick([4, 12]) } }),
          estimation,
        );
      else if (next) await admin.call(quoteApi.update, { params: { qid }, body: { status: next } });
      const requote = { body: { ...terms(), requotes: [qid], reason: 'More code' } };
      note(
        deal,
        await (next ? admin.call(quoteApi.get, { params: { qid } }) : admin.call(quoteApi.create, requote)),
      );
    }
  }
  for (const type of ['incident', 'incident', 'audit', 'audit']) {
    const { name, assignees, schedule } = terms();
    await work(await admin.call(projectApi.create, { body: { name, type, assignees, schedule } }));
  }

  const days = daysFrom(`${monthOf(now - 110 * DAY)}-01`, dayOf(now + 70 * DAY));
  const months = [...new Set(days.map((day) => day.slice(0, 7)))].slice(0, -1);
  const period = { months, days: days.filter((day) => months.includes(day.slice(0, 7))) };
  const users = await admin.call(userApi.list);
  const isOff = (email, day) =>
    [...holidays, ...(leave[email.split('@')[0]] ?? [])].some(({ days }) => days[0] <= day && day <= days[1]);
  return {
    query: `from=${months[0]}&to=${months.at(-1)}`,
    tabs: {
      deals: dealTables(deals, period),
      findings: findingTables(projects, period),
      estimates: estimateTables(projects),
      people: peopleTables(projects, visits, users, period, isOff),
    },
  };
}

function dealTables(deals, { months }) {
  const wasOffered = ({ seen }) => ['doable', ...SETTLED].some((status) => seen.has(status));
  const lostIn = (month) => (deal) => {
    const { status, stamps } = deal.quote;
    return (
      !deal.won &&
      wasOffered(deal) &&
      ['lost', 'inactive'].includes(status) &&
      monthOf(stamps[status]) === month
    );
  };
  const funnel = {
    Requested: deals.length,
    Quoted: count(deals, wasOffered),
    Signed: count(deals, ({ seen }) => SETTLED.some((status) => seen.has(status))),
    Paid: count(deals, ({ seen }) => seen.has('paid')),
    Converted: count(deals, ({ seen }) => seen.has('converted')),
  };
  const valueIn = (currency) =>
    months.map((month) => [
      month,
      sum(deals, ({ won }) => (won?.month === month && won.currency === currency ? won.price : 0)),
    ]);
  return {
    'Deal funnel': Object.entries(funnel).map(([stage, reached]) => [
      stage,
      reached,
      percent(reached, deals.length),
    ]),
    'Won and lost': months.map((month) => {
      const [won, lost] = [count(deals, ({ won }) => won?.month === month), count(deals, lostIn(month))];
      return [month, won, lost, percent(won, won + lost)];
    }),
    'Value won in USD': valueIn('USD'),
    'Value won in ETH': valueIn('ETH'),
    'Time to quote': months.map((month) => {
      const requested = deals.filter(({ created }) => monthOf(created) === month);
      return [
        month,
        requested.length,
        median(requested.flatMap(({ answered, created }) => (answered ? (answered - created) / DAY : []))),
      ];
    }),
  };
}

function findingTables(projects, { months }) {
  const reported = projects
    .filter(({ type }) => type !== 'incident')
    .flatMap(({ findings }) => findings.filter(({ visible }) => visible));
  const rated = Object.keys(SEVERITIES).map((rating) => [
    SEVERITIES[rating][0],
    reported.filter(({ severity }) => severity === rating),
  ]);
  const triaged = (status) =>
    count(
      projects.flatMap(({ findings }) => findings),
      ({ triage }) => triage?.status === status,
    );
  const [valid, invalid] = [triaged('valid'), triaged('invalid')];
  return {
    'Findings by month': months.map((month) => [
      month,
      ...rated.map(([, found]) => count(found, ({ created }) => monthOf(created) === month)),
    ]),
    'Findings by severity': rated.map(([label, found]) => [label, found.length]),
    'Valid findings by check': [
      ['Scanner', valid, invalid, triaged('pending'), percent(valid, valid + invalid)],
    ],
    'Findings by category': Object.entries(CATEGORIES).map(([name, label]) => [
      label,
      count(reported, ({ category }) => category[0] === name),
    ]),
  };
}

const estimateTables = (projects) => ({
  'Estimated against actual days': projects
    .filter(({ estimate, delivered }) => estimate && delivered)
    .map(({ name, delivered, loc, estimate, days }) => [
      name,
      monthOf(delivered),
      loc,
      estimate.min,
      estimate.max,
      days,
    ]),
});

function peopleTables(projects, visits, users, { days }, isOff) {
  const isWeekday = (day) => new Date(day).getUTCDay() % 6 !== 0;
  function bookedDays(email, { status, delivered, schedule, days: total, assignees }) {
    if (['paused', 'canceled'].includes(status) || (status === 'archived' && !delivered)) return 0;
    const worked = daysFrom(...schedule).filter((day) => isWeekday(day) && !isOff(email, day));
    const share = total === null ? worked.length : total / assignees.length;
    if (worked.length === 0) return share;
    return (share * count(worked, (day) => !delivered || day <= dayOf(delivered))) / worked.length;
  }
  const rows = users.map((user) => {
    const own = projects.filter(({ assignees }) => assignees.includes(user.email));
    const done = own.filter(({ delivered }) => delivered);
    const audits = done.filter(({ type }) => type === 'audit');
    const lines = sum(audits, ({ loc, assignees }) => loc / assignees.length);
    const found = audits
      .flatMap(({ findings }) => findings)
      .filter(({ visible, creator, origin }) => visible && creator === user.email && origin.type !== 'tool');
    const totals = [
      found.length,
      count(found, ({ severity }) => severity !== 'info'),
      sum(found, ({ severity }) => SEVERITIES[severity][1]),
    ];
    return {
      ...user,
      own,
      done,
      lines,
      rates: totals.map((total) => (lines > 0 ? (1000 * total) / lines : null)),
    };
  });
  const weaknesses = [
    'Low finding count',
    'Low non-informational finding count',
    'Lack of high severity findings',
  ];
  const medians = weaknesses.map((_, metric) => median(rows.flatMap(({ rates }) => rates[metric] ?? [])));
  return {
    Workload: rows.map(({ email, name, unit, capacity, own }) => {
      const booked = sum(own, (project) => bookedDays(email, project));
      const available =
        capacity * (days.length / 7 - count(days, (day) => isWeekday(day) && isOff(email, day)) / 5);
      return [name, unit, booked, available, percent(booked, available)];
    }),
    'Time spent': rows.map(({ email, name, unit }) => [
      name,
      unit,
      sum(visits, ({ user, duration }) => (user === email ? duration : 0)) / 3600,
    ]),
    // Nobody has asked for a review, so nobody has a score.
    'Review score and metrics': rows
      .filter(({ done }) => done.length > 0)
      .map(({ name, unit, done, lines, rates }) => [
        ...[name, unit, done.length, Math.round(lines), null, ...rates],
        weaknesses
          .filter((_, metric) => rates[metric] !== null && rates[metric] < medians[metric] / 2)
          .join('; '),
      ]),
  };
}
