import { afterEach, expect, test, vi } from 'vitest';
import { logger } from '#functions/integrations/logger.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function logged(level, work) {
  const lines = [];
  vi.stubEnv('ASSAY_LOG_LEVEL', level);
  for (const stream of [process.stdout, process.stderr])
    vi.spyOn(stream, 'write').mockImplementation((line) => lines.push(JSON.parse(line)));
  work();
  return lines;
}

test.each([
  [undefined, ['INFO', 'WARN', 'ERROR']],
  ['warn', ['WARN', 'ERROR']],
  ['SILENT', []],
])('at the level %s it writes %s', (level, written) => {
  const lines = logged(level, () => {
    for (const write of Object.values(logger)) write('Request');
  });
  expect(lines.map(({ level }) => level)).toEqual(written);
});

test('an error gives its cause, and not the request that a library attached', () => {
  const error = new TypeError('fetch failed', { cause: new Error('Connection reset') });
  error.request = { authorization: 'Bearer secret', error };
  expect(logged('INFO', () => logger.error('Work failed', { worker: 'mail', error }))).toEqual([
    {
      level: 'ERROR',
      message: 'Work failed',
      timestamp: expect.stringMatching(/^\d{4}-.*Z$/),
      worker: 'mail',
      error: { name: 'TypeError', message: 'fetch failed', stack: error.stack, cause: 'Connection reset' },
    },
  ]);
});
