// Reads each runner's JSON report as `{ passed, failures: [{ test, error }] }`.
import { relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

const failure = (test, message = '') => ({
  test,
  // Vitest's report has only this placeholder for a test that ran out of time.
  error: stripVTControlCharacters(message)
    .replace('STACK_TRACE_ERROR', 'Timed out')
    .trim()
    .split('\n')[0]
    .slice(0, 200),
});

export function readVitest({ numPassedTests, testResults }) {
  const failures = testResults.flatMap(({ name, message, assertionResults }) => {
    const file = relative('.', name);
    const failed = assertionResults
      .filter(({ status }) => status === 'failed')
      .map(({ fullName, failureMessages }) => failure(`${file} › ${fullName}`, failureMessages[0]));
    // A file has a message of its own when it could not be loaded, or a hook failed.
    return message ? [failure(file, message), ...failed] : failed;
  });
  return { passed: numPassedTests, failures };
}

const specsIn = ({ specs = [], suites = [] }) => [...specs, ...suites.flatMap(specsIn)];

export function readPlaywright(report) {
  const failures = specsIn(report).flatMap(({ file, title, tests }) =>
    tests
      .filter(({ status }) => status === 'unexpected' || status === 'flaky')
      .map(({ results }) => failure(`${file} › ${title}`, results[0].error?.message)),
  );
  const ofRun = report.errors.map(({ message }) => failure('Playwright', message));
  return { passed: report.stats.expected, failures: [...ofRun, ...failures] };
}
