import { expect, test } from 'vitest';

export const MB = 1024 * 1024;

type Attempt = (size: number) => Promise<string | undefined>;

/**
 * Tries each row's limit exactly, and one past it. `attempt` resolves to why Assay refused, or to undefined once
 * it has seen that all was kept. The numbers are the design's, so that a slip in `limits.ts` fails here.
 */
export function tryLimits(rows: [what: string, limit: number, reason: string, attempt: Attempt][]) {
  test.each(rows)('%s: %i is taken, and one more is refused', async (_, limit, reason, attempt) => {
    expect(await attempt(limit + 1)).toContain(reason);
    expect(await attempt(limit)).toBeUndefined();
  });
}

/** Why a call was refused, which must be the caller's fault. If it wasn't, `check` gets its body. */
export async function refusalIn({ status, body }, check: (body) => unknown): Promise<string | undefined> {
  expect(status, body.reason).toBeLessThan(500);
  if (status >= 400) return body.reason;
  await check(body);
}
