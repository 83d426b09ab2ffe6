/** Everyday calls in a firm of 1,000 projects and in one of ten times as many: `npm run bench scale [PROJECTS [ROUNDS]]`. */
import './support/quiet.ts';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getRow, getRows, queryRows } from '#functions/store/reads.ts';
import { startLocalAssay } from '#lib/local/host.ts';
import { invokeEndpoint } from '#lib/local/lambda.ts';
import { routerFor } from '#lib/local/routes.ts';
import { endpoints } from '#shared/contracts/endpoints.ts';
import { filtered } from '#test/support/samples.ts';
import { startStandIns } from '#test/support/stand-ins/index.ts';
import { held, percentile } from './support/figures.ts';
import { FINDINGS_EACH, OPEN_LIST, STAFF, seedLargeFirm, signIn } from './support/large-firm.ts';

const [PROJECTS = 1000, ROUNDS = 200] = process.argv.slice(2).map(Number);
const WARM_UP = Math.ceil(ROUNDS / 10);
const MOST_GROWTH = 1.5;
const MOST_OVER_RAW = 3;

const [ME] = STAFF;
const MINE = `person#${ME.split('@')[0]}`;

/** The least that a call must read, written out by hand so that a handler that reads too much shows. */
function rawReads(host) {
  const row = (table, pk, sk) => getRow(host, table, { pk, sk });
  async function rows(table, range, most = 1000) {
    const found = [];
    for await (const { row } of queryRows(host, table, range, { expected: most }))
      if (found.push(row) === most) break;
    return found;
  }
  async function listed(range, most) {
    const pointers = await rows('projects', { ...range, descending: true }, most);
    const keys = pointers.map(({ sk }) => ({ pk: `project#${sk.S.split('#')[1]}`, sk: 'project' }));
    return getRows(host, 'projects', keys);
  }
  const open = (list) => listed({ pk: `open#${list}`, index: 'gsi1' });
  const project = (pid) => row('projects', `project#${pid}`, 'project');
  return {
    rows,
    listed,
    open,
    project,
    /** A token, its user and the firm. */
    session: () =>
      Promise.all([row('auth', 'users', ME), row('auth', 'users', ME), row('auth', 'firm', 'settings')]),
    findings: (pid) =>
      Promise.all([
        project(pid),
        row('projects-findings', `project#${pid}`, 'display-ids'),
        rows('projects-findings', { pk: `project#${pid}`, prefix: 'finding#' }),
      ]),
    waiting: ({ pk }) =>
      Promise.all([
        rows('projects-findings', { pk: pk.S.replace('project', 'report'), index: 'gsi1' }),
        rows('projects', { pk: pk.S, prefix: 'todo#' }),
      ]),
  };
}

/** What the web app asks for. `call` gets a firm, and `raw` its `rawReads`; both get one of my open projects. */
const cases = {
  'All projects, a page': {
    call: ({ admin }) => admin('GET', '/api/project/list'),
    raw: ({ listed }) => listed({ pk: 'list#all' }, 100),
  },
  'Open projects, the firm': { call: ({ admin }) => admin('GET', OPEN_LIST), raw: ({ open }) => open('all') },
  'Open projects, mine': { call: ({ me }) => me('GET', OPEN_LIST), raw: ({ open }) => open(MINE) },
  Templates: {
    call: ({ admin }) => admin('GET', `/api/project/list?${filtered(['eq', 'kind', 'template'])}`),
    raw: ({ listed }) => listed({ pk: 'list#templates' }),
  },
  Home: {
    call: ({ me }) => me('GET', '/api/home'),
    raw: async ({ open, waiting }) => Promise.all((await open(MINE)).map(waiting)),
  },
  Project: {
    call: ({ me }, { pid }) => me('GET', `/api/project/${pid}`),
    raw: ({ project }, { pid }) => project(pid),
  },
  Findings: {
    call: ({ me }, { pid }) => me('GET', `/api/finding/${pid}/list`),
    raw: ({ findings }, { pid }) => findings(pid),
  },
  'Saving a finding': {
    call: ({ me }, { pid, fids }, round) =>
      me('PATCH', `/api/finding/${pid}/${fids[round % fids.length]}/update`, { title: `Edit ${round}` }),
  },
};

const route = routerFor(endpoints);

/** The same caller without HTTP, which the raw reads don't pay for either: the handler as Lambda invokes it. */
const direct =
  (host, { headers }) =>
  async (method: string, url: string) => {
    const [path, rawQueryString] = url.split('?');
    const { contract, pathParameters } = route(method, path);
    const reply = await invokeEndpoint(host, contract, { headers, pathParameters, rawQueryString });
    if (reply.statusCode !== 200) throw new Error(`${url}: ${reply.body}`);
  };

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Small firm, large firm and raw reads take turns, so that whatever else the machine does falls on all alike. */
async function measure({ call, raw }, firms) {
  const times = { small: [], large: [], handler: [], raw: [] };
  const { local, admin, me } = firms.large;
  const [reads, callers] = [
    rawReads(local.host),
    { admin: direct(local.host, admin), me: direct(local.host, me) },
  ];
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    const turn = round + WARM_UP;
    const projectIn = ({ mine }) => mine[turn % mine.length];
    for (const size of turn % 2 ? ['small', 'large'] : ['large', 'small']) {
      times[size].push(await timed(() => call(firms[size], projectIn(firms[size]), turn)));
      // What a save leaves for the workers must not count against the other firm's turn.
      if (!raw) await firms[size].local.queues.idle();
    }
    if (!raw) continue;
    const project = projectIn(firms.large);
    times.handler.push(await timed(() => call(callers, project)));
    times.raw.push(await timed(() => reads.session().then(() => raw(reads, project))));
  }
  return (series: keyof typeof times, share: number) => percentile(times[series].slice(WARM_UP), share);
}

const folder = await mkdtemp(join(tmpdir(), 'assay-scale-'));
const { environment, close } = await startStandIns();
const firms = {};
try {
  for (const [size, count] of Object.entries({ small: PROJECTS, large: 10 * PROJECTS })) {
    const dataFolder = join(folder, size);
    const open = await seedLargeFirm(dataFolder, count, environment);
    const local = await startLocalAssay({ port: 0, dataFolder, webFolder: folder, environment });
    firms[size] = { local, mine: open.filter(({ assignees }) => assignees.includes(ME)) };
    firms[size].admin = await signIn(local.origin, 'admin@example.com');
    firms[size].me = await signIn(local.origin, ME);
    console.log(`The ${size} firm has ${count} projects and ${count * FINDINGS_EACH} findings`);
  }

  console.log(
    `${ROUNDS} calls of each. Targets: p95 grows ${MOST_GROWTH} times at most, ` +
      `and the handler's median is within ${MOST_OVER_RAW} times that of the raw reads`,
  );
  for (const [name, how] of Object.entries(cases)) {
    const at = await measure(how, firms);
    const [small, large] = [at('small', 0.95), at('large', 0.95)];
    console.log(
      `${name.padEnd(24)} p95 ${small.toFixed(1)} → ${large.toFixed(1)} ms, ${held(large / small, MOST_GROWTH)} times` +
        ` (median ${(at('large', 0.5) / at('small', 0.5)).toFixed(2)})` +
        (how.raw ? `; ${held(at('handler', 0.5) / at('raw', 0.5), MOST_OVER_RAW)} times the raw reads` : ''),
    );
  }
} finally {
  for (const { local } of Object.values(firms)) await local.close();
  await close();
  await rm(folder, { recursive: true, force: true });
}
