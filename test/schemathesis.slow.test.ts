// Schemathesis makes valid and invalid requests from the OpenAPI document. None may get a 5xx.
// ASSAY_FUZZ_SEED and ASSAY_FUZZ_EXAMPLES search further, and ASSAY_FUZZ_ROUTES is a pattern that narrows the routes.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test, vi } from 'vitest';
import { useAssay } from './support/assay.ts';
import { pythonWith } from './support/python.ts';
import { smallRepository } from './support/samples.ts';
import { scriptedLauncher, startedToken } from './support/scripted-runner.ts';

const VERSION = '4.32.5';
const { ASSAY_FUZZ_SEED = 1, ASSAY_FUZZ_EXAMPLES = 8, ASSAY_FUZZ_ROUTES = '' } = process.env;
const examples = { positive: Number(ASSAY_FUZZ_EXAMPLES), negative: Math.ceil(ASSAY_FUZZ_EXAMPLES / 2) };

const launcher = scriptedLauncher();
const assay = useAssay({ intercept: (host) => ({ ...host, launcher }) });

/** These can take away what other routes need, so they go last, in this order. */
const DESTRUCTIVE = [
  /^DELETE (?!\/api\/project\/\{pid\}\/delete)|\/(cancel|revoke)$/,
  /\{[pq]id\}\/(update|convert|override)$/,
  /^DELETE \/api\/project\/\{pid\}\/delete/,
  /\/firm\/update$/,
];
const turnOf = ({ method, path }) => DESTRUCTIVE.findLastIndex((late) => late.test(`${method} ${path}`));

/** Whatever address a made-up request names, the host reaches only itself and the stand-ins. */
function keepToStandIns() {
  const known = [assay.origin, ...Object.values(assay.outside.environment)].filter((url) =>
    URL.canParse(url),
  );
  const origins = known.map((url) => new URL(url).origin);
  const [realFetch, strays] = [fetch, []];
  vi.stubGlobal('fetch', async (url, init) => {
    if (origins.includes(new URL(url).origin)) return realFetch(url, init);
    strays.push(`${url}`);
    throw new Error('Not a stand-in');
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  return strays;
}

/** Makes one of most things, and gives a function from a path to the real ids for it. */
async function furnish() {
  const { admin } = assay;
  Object.assign(assay.outside.environment, assay.outside.slack.secrets);
  const { pid } = await assay.createProject();
  const upload = await assay.upload(pid, smallRepository());
  const { fid } = await admin.post(`/api/finding/${pid}/create`, { title: 'Reentrancy', severity: 'major' });
  const [{ tid, jid }] = await admin.post('/api/task/schedule', { pid, taskRequests: [{ checkId: 'cloc' }] });
  const { qid } = await admin.post('/api/quote/create', { name: 'Quote' });
  await admin.post('/api/slack/createChannel', { type: 'project', id: pid });
  const file = { name: 'file', size: 1 };
  const made = {
    upload,
    todo: await admin.post(`/api/project/${pid}/todo/create`, { title: 'Read' }),
    comment: await admin.post(`/api/comment/${pid}/create`, { text: 'Why?', location: `finding:${fid}` }),
    client: await admin.post('/api/client/create', { name: 'Client' }),
    token: await admin.post('/api/token/create', { name: 'Token' }),
    link: await admin.post(`/api/portal/${pid}/link/create`, { email: 'client@example.net' }),
    attachments: await admin.post(`/api/report/${pid}/attachments/create`, file),
    import: await admin.post(`/api/finding/${pid}/import/create`, file),
  };
  const { version } = await admin.post(`/api/report/${pid}/version/create`, {});
  await assay.idle();
  const { channelId, threadTs } = await admin.get(`/api/project/${pid}`);
  const common = { fid, tid, tids: tid, jid, version, channelId, threadTs, source: upload.sid };

  return (path: string) => {
    const id = made[path.split('/').find((segment) => segment in made)]?.id;
    return {
      ...common,
      ...(path.includes('{repo}') && { platform: 'github', owner: 'acme', repo: 'vault', commit: 'main' }),
      ...(path.startsWith('/api/code/') && { file: 'contracts/Vault.sol' }),
      ...(path.includes('{qid}') ? { qid } : !path.endsWith('/project/create') && { pid }),
      ...(id && path.includes('{id}') && { id }),
      ...(path.includes('{email}') && { email: 'auditor2@example.com' }),
    };
  };
}

const takesInput = ({ requestBody, parameters }) =>
  requestBody || parameters.some((part) => part.in === 'query');

async function tokenFor(path: string) {
  const [launch] = launcher.launches;
  if (path.startsWith('/api/runner/'))
    return path.endsWith('/start') ? launch.token : startedToken(assay, launch);
  // One route ends its session.
  return (path.startsWith('/api/auth/') ? await assay.signIn('admin@example.com') : assay.admin).token;
}

test('no request that Schemathesis makes gets a 5xx', async () => {
  const python = await pythonWith(`schemathesis-${VERSION}`, [`schemathesis==${VERSION}`]);
  const strays = keepToStandIns();
  const idsFor = await furnish();
  const document = await assay.admin.get('/api/openapi.json');
  // No made-up request may name a server to call, or start the automatic checks.
  const settings = document.paths['/api/firm/update'].patch.requestBody.content['application/json'].schema;
  for (const field of ['codeHosts', 'pausedChecks']) delete settings.properties[field];
  // Or many invalid requests would only lack their token, which access.test.ts has tried.
  for (const operation of Object.values(document.paths).flatMap(Object.values)) delete operation.security;

  const routes = Object.entries(document.paths)
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({
        method: method.toUpperCase(),
        path,
        examples: takesInput(operation) ? examples : { positive: 1 },
      })),
    )
    .filter(({ method, path }) => new RegExp(ASSAY_FUZZ_ROUTES).test(`${method} ${path}`))
    .sort((a, b) => turnOf(a) - turnOf(b));
  const operations = await Promise.all(
    routes.map(async (route) => ({ ...route, ids: idsFor(route.path), token: await tokenFor(route.path) })),
  );

  const fuzzer = spawn(python, [join(import.meta.dirname, 'support/fuzz_api.py')], {
    cwd: assay.folder,
    env: { PYTHONHASHSEED: '0' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void fuzzer.kill());
  fuzzer.stdin.end(
    JSON.stringify({ document, operations, origin: assay.origin, seed: Number(ASSAY_FUZZ_SEED) }),
  );
  const outcomes = [];
  for await (const line of createInterface(fuzzer.stdout)) outcomes.push(JSON.parse(line));

  expect(outcomes.flatMap(({ failures }) => failures)).toEqual([]);
  expect(outcomes.filter(({ errors }) => errors.length > 0)).toEqual([]);
  expect(strays).toEqual([]);
  expect(outcomes).toHaveLength(operations.length);
  // Or the run would have tried little but the guards.
  const reached = outcomes.filter(({ statuses }) => Object.keys(statuses).some((status) => status < 400));
  expect(reached.length).toBeGreaterThan(outcomes.length / 2);
});
