import { expect, test } from 'vitest';
import { inReportOrder } from '#shared/domain/findings/display-id.ts';

test('after a manual move, a new finding goes before the first that is less severe', () => {
  const findings = ['major', 'major', 'minor', 'critical', 'major', 'info', 'medium'].map(
    (severity, index) => ({ fid: `${index + 1}`, severity }),
  );
  expect(
    inReportOrder(findings, ['2', '1', '3'])
      .map(({ fid }) => fid)
      .join(''),
  ).toBe('4215736');
});
