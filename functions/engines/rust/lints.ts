import { join } from 'node:path';
import { runProgram } from '#functions/engines/toolchain/process.ts';
import type { ToolFinding } from '#shared/domain/tasks/check-result.ts';
import type { Toolchain } from './toolchain.ts';

export type Rating = Pick<ToolFinding, 'severity' | 'category' | 'weakness' | 'swc'> & {
  recommendation?: string;
};

const rated = (
  severity: Rating['severity'],
  category: Rating['category'][number],
  weakness?: Rating['weakness'],
  ...swc: string[]
): Rating => ({
  severity,
  category: [category],
  weakness,
  swc,
});

const LOSSY_CAST = {
  ...rated('minor', 'math-operations', 'arithmetic', 'SWC-101'),
  recommendation: 'Convert with `try_from`, and return an error when the value does not fit.',
};

/** Off by default, since most programs may panic or wrap. In a contract, that loses or locks funds. */
export const CONTRACT_LINTS: Record<string, Rating> = {
  'clippy::arithmetic_side_effects': {
    ...rated('minor', 'math-operations', 'arithmetic', 'SWC-101'),
    recommendation:
      'Use `checked_add` and its siblings. Without `overflow-checks = true`, a release build wraps silently.',
  },
  'clippy::cast_possible_truncation': LOSSY_CAST,
  'clippy::cast_possible_wrap': LOSSY_CAST,
  'clippy::cast_sign_loss': LOSSY_CAST,
  'clippy::float_arithmetic': {
    ...rated('minor', 'math-operations', 'rounding'),
    recommendation: 'Use integers or fixed-point numbers.',
  },
  'clippy::indexing_slicing': rated('info', 'volatile-code', 'missing-check'),
  'clippy::unwrap_used': {
    ...rated('info', 'volatile-code', 'missing-check'),
    recommendation: 'Return an error instead of panicking.',
  },
};

/** CosmWasm's own numbers never wrap. */
const CHECKED_TYPES = [
  'Uint64',
  'Uint128',
  'Uint256',
  'Uint512',
  'Int64',
  'Int128',
  'Int256',
  'Decimal',
  'Decimal256',
];

/** These take the place of the client's clippy.toml, which could hide findings. */
export const CLIPPY_SETTINGS = `arithmetic-side-effects-allowed = ${JSON.stringify(CHECKED_TYPES.map((type) => `cosmwasm_std::${type}`))}`;

const COMPILER_LINTS: Record<string, Rating> = {
  unused_must_use: {
    ...rated('minor', 'logical-issue', 'unchecked-call', 'SWC-104'),
    recommendation: 'Use the value. Pass an error on with `?`, or handle it.',
  },
  unconditional_recursion: rated('medium', 'control-flow', 'unbounded-work'),
  unconditional_panic: rated('medium', 'logical-issue', 'dead-function'),
  arithmetic_overflow: rated('medium', 'math-operations', 'arithmetic', 'SWC-101'),
  overflowing_literals: rated('medium', 'math-operations', 'arithmetic', 'SWC-101'),
  unreachable_code: rated('minor', 'control-flow', 'dead-function'),
  unreachable_patterns: rated('minor', 'control-flow', 'dead-function'),
  unused_assignments: rated('minor', 'data-flow', 'stale-state'),
  deprecated: rated('info', 'language-specific', undefined, 'SWC-111'),
};

const GROUPS: Record<string, Rating> = {
  correctness: rated('medium', 'logical-issue', 'wrong-operand'),
  suspicious: rated('minor', 'volatile-code', 'wrong-operand'),
  perf: rated('optimization', 'gas-optimization'),
};

export const COMPILER_ERROR = rated('major', 'compiler-error', 'dead-function');
export const STYLE = rated('info', 'coding-style');

export const compilerRatings = new Map(Object.entries(COMPILER_LINTS));

/** A diagnostic doesn't name its lint's group, so the installed Clippy is asked for its groups. */
export async function clippyRatings({ bin }: Toolchain): Promise<Map<string, Rating>> {
  const grouped: [string, Rating][] = [];
  const onOutput = (line: string) => {
    const [, group = '', lints = ''] = /^\s*clippy::(\w+)\s+(clippy::.*)$/.exec(line) ?? [];
    const rating = GROUPS[group];
    if (rating)
      for (const lint of lints.split(', ')) grouped.push([lint.trim().replaceAll('-', '_'), rating]);
  };
  await runProgram(join(bin, 'clippy-driver'), ['-W', 'help'], {
    name: 'Clippy',
    timeLimitMs: 60_000,
    onOutput,
  });
  return new Map([...grouped, ...compilerRatings, ...Object.entries(CONTRACT_LINTS)]);
}
