import { expect, test } from 'vitest';
import { seedHistory } from '#lib/demo/history/seed.ts';
import { signInAll } from '#lib/demo/people.ts';
import { seedQuotes } from '#lib/demo/quotes.ts';
import { isReported } from '#shared/domain/findings/finding.ts';
import { groupOf } from '#shared/domain/quotes/quote-status.ts';
import { useAssay } from '#test/support/assay.ts';

const assay = useAssay();

test("the demo firm's year lies in the past, and its statistics are true to its records", async () => {
  const staff = await signInAll(assay.origin);
  await seedHistory(assay.host, staff);
  await seedQuotes(staff, assay.host);
  const seeded = Date.now();
  await assay.admin.post('/api/admin/stats/rebuild');
  await assay.idle();
  const get = (path) => assay.admin.get(`/api/${path}`);
  const stats = (subject) => get(`stats/${subject}?from=${new Date().getUTCFullYear() - 2}-01`);

  const projects = (await get('project/list')).filter(({ status }) => status === 'delivered');
  const quotes = await get('quote/list');
  expect(projects.length).toBeGreaterThan(20);
  expect(Math.max(...[...projects, ...quotes].map(({ updated }) => updated))).toBeLessThan(seeded - 60_000);
  expect(await assay.outsider.get('/api/project/list')).toEqual([]);

  const findings = (await Promise.all(projects.map(({ pid }) => get(`finding/${pid}/list`)))).flat();
  expect((await stats('findings')).severities.major).toBe(
    findings.filter((one) => isReported(one) && one.severity === 'major').length,
  );
  expect((await stats('deals')).total).toMatchObject({
    requested: quotes.length,
    won: quotes.filter(({ status }) => groupOf(status) === 'Settled').length,
  });
  expect((await stats('estimates')).projects).toHaveLength(projects.length);
  const { people } = await stats('people');
  expect(people.filter(({ weaknesses }) => weaknesses.length > 0).map(({ name }) => name)).toEqual([
    'Tomas Novak',
  ]);
});
