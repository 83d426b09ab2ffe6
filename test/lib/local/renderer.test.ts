import { expect, onTestFinished, test } from 'vitest';
import { childRenderer } from '#lib/local/children.ts';
import { versionOf } from '#test/functions/engines/reports/versions.ts';

const inputOf = (name) => ({ version: versionOf({ project: { name } }), files: new Map() });

function start(limitSeconds) {
  const renderer = childRenderer(limitSeconds);
  onTestFinished(renderer.close);
  return renderer;
}

test('gives each caller its own file, or why there is none', async () => {
  const { render } = start();
  const [first, broken, last] = await Promise.all(
    [inputOf('First'), { version: {} }, inputOf('Last')].map((input) => render('md', input)),
  );
  expect(`${first.file}`).toMatch(/^# First/);
  expect(broken).toEqual({ error: expect.any(String) });
  expect(`${last.file}`).toMatch(/^# Last/);
});

test('stops a render at the time limit, and starts anew for the next', async () => {
  const { render } = start(0.01);
  for (const name of ['One', 'Two'])
    expect(await render('pdf', inputOf(name))).toEqual({
      error: 'It took longer than the limit of 0.01 seconds',
    });
});

test('a render that the host interrupts has not failed, so it is left to be repeated', async () => {
  const { render, close } = start();
  const rendering = render('pdf', inputOf('Late'));
  setImmediate(close);
  await expect(rendering).rejects.toThrow('Assay stopped');
});
