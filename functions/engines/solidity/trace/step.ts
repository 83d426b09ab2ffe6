import type { FunctionDefinition } from 'solidity-ast';
import type { Callable, IntegerType, Node } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Contract } from './contract.ts';
import { isOperation, numberOf, type Slot, same, type Value } from './value.ts';

/** One activation of a function or modifier. */
export interface Frame {
  callable: Callable;
  /** The call, or the modifier's mention, that started it. */
  site: Node;
}

/** What a step does. */
export type Action =
  /** A `require`, or a branch. `required` is what must hold for it not to revert. */
  | { kind: 'check'; condition: Value; required?: Value }
  | { kind: 'loop'; condition: Value }
  | { kind: 'write'; how: 'assign' | 'delete' | 'push' | 'pop'; slot: Slot; value: Value }
  | {
      kind: 'arithmetic';
      operator: string;
      left: Value;
      right: Value;
      result: Value;
      type: IntegerType;
      wraps: boolean;
    }
  | { kind: 'cast'; value: Value; result: Value; from: IntegerType; to: IntegerType }
  | { kind: 'builtin'; name: string; args: Value[]; result: Value }
  /** The start of a block of assembly. What it does follows as steps, unless it is opaque. */
  | { kind: 'assembly'; opcodes: Set<string>; isOpaque: boolean }
  /** A value leaves the transaction: it is returned or emitted. */
  | { kind: 'output'; values: Value[] }
  | {
      kind: 'call';
      /** `function` is a call through an interface. The rest are the members of `address`. */
      how: 'function' | 'call' | 'delegatecall' | 'staticcall' | 'send' | 'transfer';
      target: Value;
      /** The function called, also when a low-level call encodes it. Empty when there is none to be seen. */
      name: string;
      args: Value[];
      /** The function's declaration, which names its parameters. */
      declaration?: FunctionDefinition;
      /** The contracts in the source that the target may hold. */
      instances: Contract[];
      ether?: Value;
      gas?: Value;
      result: Value;
      isView: boolean;
      /** Whether a failure reverts the caller with no help from its code. */
      bubbles: boolean;
    };

interface Context {
  node: Node;
  run: Run;
  /** Its place in `run.steps`. */
  index: number;
  /** The call path, starting at the entry point. */
  frames: Frame[];
  /** The conditions that hold whenever it runs. */
  facts: Value[];
  /** The loops that it is in, in any frame, outermost first. */
  loops: StepOf<'loop'>[];
  /** The control-flow graph: the steps that may run next. */
  next: Step[];
}

export type StepOf<Kind extends Action['kind']> = Extract<Step, { kind: Kind }>;
export type Step = Action & Context;
export type Call = StepOf<'call'>;
export type Write = StepOf<'write'>;

/** Everything that one transaction can do, with modifiers and internal calls followed. */
export interface Run {
  contract: Contract;
  /** None for a deployment. */
  entry?: FunctionDefinition;
  /** Whether it can be called as it stands: not a deployment, an uncalled internal function, or unfinished. */
  isExposed: boolean;
  /** The call that started it, when it is traced as part of another contract's transaction. */
  caller?: Call;
  steps: Step[];
  /** The functions that it enters: its part of the call graph. */
  reached: Set<Callable>;
  /** The conditions that hold whenever it succeeds. */
  facts: Value[];
  /** It grew so long that some calls were not followed. */
  isPartial: boolean;
}

export const stepsOf = <Kind extends Action['kind']>(kind: Kind, steps: Step[]) =>
  steps.filter((step): step is StepOf<Kind> => step.kind === kind);

/** Whether any path through a run ends without reverting, and so reaches its closing output. */
export const succeeds = ({ steps, entry }: Run) => steps.at(-1)?.node === entry;

/** Whether a step changes anything that outlasts the transaction. */
export const hasEffect = (step: Step) =>
  step.kind === 'write' ||
  (step.kind === 'call' && !step.isView) ||
  (step.kind === 'builtin' && step.name === 'selfdestruct');

/** Whether a write adds to its slot or takes from it, as opposed to replacing it. */
export const isAdjustment = ({ slot, value }: Write) =>
  isOperation(value, '+', '-') && value.operands.some((each) => same(each, slot));

/** Whether a write counts its slot up by one. */
export const isIncrement = (write: Write) =>
  isAdjustment(write) && isOperation(write.value, '+') && numberOf(write.value.operands[1]) === 1n;

/** The values that a step acts on. Mere computation acts on none. */
export function usesOf(step: Step): Value[] {
  switch (step.kind) {
    case 'check':
    case 'loop':
      return [step.condition];
    case 'write':
      return [...step.slot.operands, step.value];
    case 'call':
      return [step.target, ...step.args, ...(step.ether ? [step.ether] : [])];
    case 'output':
      return step.values;
    default:
      return [];
  }
}
