import { test } from 'vitest';
import { expectToSurvive } from './kills.ts';

test('after two kills under mixed writes, Assay has all that it acknowledged and finishes its work', () =>
  expectToSurvive(2));
