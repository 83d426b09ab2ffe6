import { readFileSync } from 'node:fs';
import { erc20Conformance } from '#functions/checks/erc20-conformance/index.ts';
import { CheckOutput } from '#shared/domain/tasks/check-result.ts';
import { inputOf } from '#test/support/bytecode.ts';

export const tokenSource = (name: string) =>
  readFileSync(new URL(`../../../fixtures/tokens/${name}.sol`, import.meta.url), 'utf8').replace(
    '^0.8.17',
    '0.8.17',
  );

/** The correct token, with `members` added and each of `edits` made. */
export function variantOf(edits: Record<string, string>, members = '') {
  const source = tokenSource('Modern').replace(/\}\s*$/, `${members}\n}`);
  return Object.entries(edits).reduce((text, [old, replacement]) => {
    if (!text.includes(old)) throw new Error(`The token has no ${old}`);
    return text.replace(old, replacement);
  }, source);
}

export async function verified(source: string, { env = {}, seconds = 280 } = {}) {
  const input = await inputOf({ 'Token.sol': source }, { TOKEN_TIME_LIMIT: '280', ...env });
  const output = CheckOutput.parse(
    await erc20Conformance({ ...input, deadline: Date.now() + 1000 * seconds, checkpoint() {} }),
  );
  const results = output.modelCheckerResults;
  return {
    ...output,
    results,
    rules: output.findings.map(({ rule }) => rule.replace('erc20-', '')),
    resultOf: (name: string) => results.find(({ property }) => property === name),
    withVerdict: (wanted: string) =>
      results.filter(({ verdict }) => verdict === wanted).map(({ property }) => property),
  };
}
