import { expect, test } from 'vitest';
import { counterexampleLines } from '#shared/domain/proofs/proof.ts';
import { tokenSource, variantOf, verified } from './tokens.ts';

test('a correct token has every property proved, under stated assumptions', async () => {
  const { results, withVerdict, resultOf, findings } = await verified(tokenSource('Modern'));
  expect(withVerdict('valid')).toHaveLength(72);
  expect(results).toHaveLength(72);
  expect(resultOf('transfer-credits-recipient').assumptions).toContainEqual(
    expect.stringMatching(/add up to/),
  );
  expect(findings).toEqual([]);
});

test('flaws that only one amount, or one setting, brings out are found and replayed', async () => {
  const source = variantOf(
    {
      'balances[to] += amount;': 'balances[to] += amount == 77_123 ? amount + 1 : amount;',
      'allowed[msg.sender][spender] = amount;':
        'if (mode != 0xc0ffee) allowed[msg.sender][spender] = amount;',
    },
    'uint256 mode; function setMode(uint256 value) external { mode = value; }',
  );
  const { resultOf, findings, rules } = await verified(source);
  expect(counterexampleLines(resultOf('transfer-creates-nothing').counterexample)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/alice calls transfer\(bob, 77123\) → returns true/),
      'balanceOf(bob): 0 → 77124',
    ]),
  );
  expect(resultOf('approve-sets-allowance')).toMatchObject({
    verdict: 'invalid',
    violation: 'breach',
    counterexample: {
      replayed: true,
      steps: expect.arrayContaining([{ caller: 'deployer', action: 'setMode(12648430)' }]),
    },
  });
  expect(resultOf('transferFrom-creates-nothing').verdict).toBe('valid');
  expect(rules).toContain('breach-allowance-not-set');
  expect(findings[0]).toMatchObject({
    severity: 'critical',
    locations: [{ file: 'Token.sol', start: { line: 36 } }],
  });
});

test('a token for 0.4 has its breaches told from its surprises', async () => {
  const { rules, resultOf, withVerdict } = await verified(tokenSource('Legacy'));
  expect(rules.toSorted()).toEqual([
    'breach-approval-event',
    'breach-missing-return-value',
    'breach-zero-transfer-refused',
    'surprise-approval-needs-reset',
    'surprise-false-instead-of-revert',
    'surprise-valid-call-refused',
    'surprise-zero-recipient-refused',
  ]);
  expect(resultOf('transfer-within-balance').verdict).toBe('valid');
  expect(resultOf('transfer-zero-address')).toMatchObject({
    verdict: 'valid',
    note: 'It refuses the zero address.',
  });
  expect(withVerdict('inapplicable')).toEqual(['approve-event-amount']);
  expect(withVerdict('inconclusive')).toEqual([]);
});

test('past its deadline it gives the verdicts that it has, and proves nothing', async () => {
  const { results } = await verified(tokenSource('Modern'), { seconds: 0 });
  expect(new Set(results.map(({ verdict, reason }) => `${verdict}: ${reason}`))).toEqual(
    new Set(['inconclusive: The time limit came first.']),
  );
});
