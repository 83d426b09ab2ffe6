import { expect, test } from 'vitest';
import { recountBusiness } from '#functions/services/installation/recount-business.ts';
import { write } from '#functions/store/commit.ts';
import { relist } from '#functions/store/project-lists.ts';
import { getProjects, projects } from '#functions/store/projects.ts';
import { getQuote, quotes } from '#functions/store/quotes.ts';
import { useAssay } from '#test/support/assay.ts';
import { requestQuote } from '#test/support/quotes.ts';

const assay = useAssay();

/** Twice, since a migration that was cut short runs again. */
async function upgrade() {
  for (const _ of [1, 2]) await recountBusiness(assay.host);
  await assay.idle();
}

test('a lost quote and its requote become one deal, which is won and not lost', async () => {
  const lost = await requestQuote(assay, {}, ['doable', 'lost']);
  const won = await requestQuote(assay, {}, ['doable', 'signed']);
  await write(assay.host, [quotes.put({ ...(await getQuote(assay.host, won.qid)), requotes: [lost.qid] })]);
  await assay.idle();
  const deals = async () => (await assay.lead.get('/api/stats/deals')).total;
  expect(await deals()).toMatchObject({ requested: 2, won: 1, lost: 1 });

  await upgrade();
  expect((await assay.bd.get(`/api/quote/${lost.qid}`)).requotedBy).toBe(won.qid);
  expect(await deals()).toMatchObject({ requested: 1, won: 1, lost: 0 });
});

test('a finished incident is delivered, and a project with no unit reaches the leads', async () => {
  const created = [
    await assay.createProject({ type: 'incident' }),
    await assay.bd.post('/api/project/create', { name: 'Unstaffed' }),
  ];
  const [incident, unstaffed] = await getProjects(
    assay.host,
    created.map(({ pid }) => pid),
  );
  const offTheList = relist(unstaffed, { ...unstaffed, bu: ['Any'] }).filter((change) => 'delete' in change);
  await write(assay.host, [projects.put({ ...incident, stage: 'finished' }), ...offTheList]);
  const leadsList = async () => (await assay.lead.get('/api/project/list')).map(({ pid }) => pid);
  expect(await leadsList()).not.toContain(unstaffed.pid);

  await upgrade();
  expect(await leadsList()).toContain(unstaffed.pid);
  expect((await assay.lead.get(`/api/project/${incident.pid}`)).status).toBe('delivered');
});
