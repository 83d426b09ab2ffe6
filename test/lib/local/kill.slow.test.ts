import { test } from 'vitest';
import { expectToSurvive } from './kills.ts';

test('50 kills under mixed writes lose nothing, tear nothing, and leave no work undone', async ({
  annotate,
}) => {
  await annotate(`${await expectToSurvive(50)} acknowledged writes`);
});
