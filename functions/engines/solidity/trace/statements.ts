import type {
  DoWhileStatement,
  Expression,
  ForStatement,
  Statement,
  TryStatement,
  VariableDeclaration,
  WhileStatement,
} from 'solidity-ast';
import { assignedIn, isInStorage } from '#functions/engines/solidity/syntax/nodes.ts';
import { executeAssembly } from './assembly.ts';
import { fork, join, type Path } from './path.ts';
import { type Action, stepsOf } from './step.ts';
import type { Tracer } from './tracer.ts';
import { componentOf, constant, not, operation, type Value } from './value.ts';

type Check = Extract<Action, { kind: 'check' }>;

function declareAll(tracer: Tracer, variables: (VariableDeclaration | null)[], value: Value | undefined) {
  for (const [index, variable] of variables.entries())
    if (variable)
      tracer.declare(variable, value && variables.length > 1 ? componentOf(variable, value, index) : value);
}

function executeReturn(tracer: Tracer, expression: Expression | null | undefined) {
  const callable = tracer.scope.frames.at(-1)?.callable;
  const value = expression ? tracer.evaluate(expression) : undefined;
  if (value && callable?.nodeType === 'FunctionDefinition')
    declareAll(tracer, callable.returnParameters.parameters, value);
  tracer.leave(tracer.scope.returns);
}

/** The body is traced once, for any iteration: the variables that it changes start out as `varying`. */
function executeLoop(tracer: Tracer, node: ForStatement | WhileStatement | DoWhileStatement) {
  if (node.nodeType === 'ForStatement') tracer.execute(node.initializationExpression);
  const assigned = assignedIn(node);
  for (const [variable, value] of tracer.path.locals)
    if (variable.nodeType === 'VariableDeclaration' && assigned.has(variable.id) && !isInStorage(variable))
      tracer.declare(variable, operation(variable, 'varying', value));
  tracer.path.written = [];
  const testsFirst = node.nodeType !== 'DoWhileStatement';
  const condition = node.condition ? tracer.evaluate(node.condition) : constant(node, 1n);
  const loop = tracer.record(node, { kind: 'loop', condition });
  const skipped = fork(tracer.path);
  const [breaks, continues]: [Path[], Path[]] = [[], []];

  if (testsFirst) tracer.assume(condition);
  tracer.within({ loops: [...tracer.scope.loops, loop], breaks, continues }, () => {
    tracer.execute(node.body);
    tracer.path = join(node, [...continues, tracer.path]);
    if (node.nodeType === 'ForStatement') tracer.execute(node.loopExpression);
  });
  const finished = tracer.path;
  if (finished.isLive) for (const last of finished.last) last.next.push(loop);

  tracer.path = skipped;
  tracer.assume(not(condition));
  tracer.path = join(node, [...(testsFirst ? [skipped] : []), finished, ...breaks]);
}

function executeTry(tracer: Tracer, node: TryStatement) {
  const result = tracer.evaluate(node.externalCall);
  for (const call of stepsOf('call', tracer.path.last)) call.bubbles = false;
  const start = tracer.path;
  const ends = node.clauses.map((clause, index) => {
    tracer.path = fork(start);
    declareAll(
      tracer,
      clause.parameters?.parameters ?? [],
      index === 0 ? result : operation(clause, 'error'),
    );
    tracer.execute(clause.block);
    return tracer.path;
  });
  tracer.path = join(node, ends);
}

export function execute(tracer: Tracer, node: Statement): void {
  // Up to 0.4, `throw` reverts.
  if (['Throw', 'RevertStatement'].includes(node.nodeType)) tracer.path.isLive = false;
  switch (node.nodeType) {
    case 'Block':
    case 'UncheckedBlock':
      tracer.within({ wraps: tracer.scope.wraps || node.nodeType === 'UncheckedBlock' }, () => {
        for (const statement of node.statements ?? []) tracer.execute(statement);
      });
      break;
    case 'ExpressionStatement':
      tracer.evaluate(node.expression);
      break;
    case 'EmitStatement':
      tracer.evaluate(node.eventCall);
      break;
    case 'VariableDeclarationStatement': {
      const value = node.initialValue ? tracer.evaluate(node.initialValue) : undefined;
      // 0.4 leaves the gaps of `var (a, , b)` out of `declarations`, but not out of `assignments`.
      const variables = node.assignments?.map(
        (id) => node.declarations.find((each) => each?.id === id) ?? null,
      );
      declareAll(tracer, variables?.some(Boolean) ? variables : node.declarations, value);
      break;
    }
    case 'IfStatement': {
      const condition = tracer.evaluate(node.condition);
      const check = tracer.record<Check>(node.condition, { kind: 'check', condition });
      check.required = tracer.branch(
        node,
        condition,
        () => tracer.execute(node.trueBody),
        () => tracer.execute(node.falseBody),
      );
      break;
    }
    case 'ForStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      executeLoop(tracer, node);
      break;
    case 'Break':
      tracer.leave(tracer.scope.breaks);
      break;
    case 'Continue':
      tracer.leave(tracer.scope.continues);
      break;
    case 'Return':
      executeReturn(tracer, node.expression);
      break;
    case 'PlaceholderStatement':
      tracer.scope.placeholder?.();
      break;
    case 'TryStatement':
      executeTry(tracer, node);
      break;
    case 'InlineAssembly':
      executeAssembly(tracer, node);
      break;
  }
}
