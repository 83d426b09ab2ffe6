import { truncate } from '#shared/domain/common/format.ts';
import type { TraceStep } from '#shared/domain/pocs/poc.ts';
import { type ContractOutline, memberIn } from './outline.ts';

/** A result must fit one reply of the API. */
const MAX_STEPS = 3000;
const MAX_STEP_LENGTH = 600;

/** Each level of the tree takes four columns. A root has no branch, only its gas. */
const STEP = /^ {2}(?:(?=\[\d+\] )|((?:[ │]{4})*) {2}[├└]─ )(?:\[(\d+)\] )?(.*)/;

/** Where the function that a call names is. A label from `vm.label` hides its contract, so then the name must be unique. */
function placeOf(contracts: ContractOutline[], call: string): TraceStep['at'] {
  const created = contracts.find(({ name }) => call.startsWith(`→ new ${name}@`));
  if (created) return { file: created.file, line: created.line };
  const [, label, name = ''] = /^([^(]*)::([\w$]+)[({]/.exec(call) ?? [];
  if (!label || label === 'VM' || label === 'console') return undefined;
  const named = contracts.filter((contract) => contract.name === label);
  const candidates =
    named.length > 0 ? named : contracts.filter(({ members }) => members.some((one) => one.name === name));
  const [found, ...others] = candidates.flatMap((contract) => memberIn(contracts, contract, name) ?? []);
  return found && others.length === 0 ? { file: found.contract.file, line: found.member.line } : undefined;
}

function kindOf(text: string): TraceStep['kind'] {
  if (text.startsWith('emit ')) return 'event';
  if (!text.startsWith('← ')) return 'call';
  return /^← \[(Return|Stop|SelfDestruct)\]/.test(text) ? 'return' : 'revert';
}

/**
 * The call traces in what `forge test -vvvv` prints. Its JSON has them too, but not decoded. No verdict is read
 * from here, since the code under test chooses much of this text.
 */
export function traceIn(lines: string[], contracts: ContractOutline[]): TraceStep[] {
  const steps: TraceStep[] = [];
  let isInTraces = false;
  for (const line of lines) {
    if (/^(Traces:|Logs:|Backtrace:|\[(PASS|FAIL)|Suite result:)/.test(line)) isInTraces = line === 'Traces:';
    const [, indent, gas, text] = (isInTraces && STEP.exec(line)) || [];
    if (text === undefined || /^← \[(Stop|Return)\]\s*$/.test(text)) continue;
    if (steps.length === MAX_STEPS)
      return [...steps, { depth: 0, kind: 'return', text: `The trace is cut after ${MAX_STEPS} steps.` }];
    const kind = kindOf(text);
    steps.push({
      depth: indent === undefined ? 0 : indent.length / 4 + 1,
      kind,
      text: truncate(text.replace(/^[→←] /, ''), MAX_STEP_LENGTH),
      gas: gas === undefined ? undefined : Number(gas),
      at: kind === 'call' ? placeOf(contracts, text) : undefined,
    });
  }
  return steps;
}
