import { codeAt, fingerprints, locate } from '#functions/checks/solidity/locations.ts';
import type { ToolFinding } from '#shared/domain/check-result.ts';
import { priorityOf } from '#shared/domain/severity.ts';
import type { Detector, Issue } from './detector.ts';
import { signatureOf } from './syntax/inheritance.ts';
import type { Node } from './syntax/nodes.ts';
import type { Program } from './syntax/program.ts';

const startOf = ({ src }: Node) => Number.parseInt(src, 10);

const simpleStatements = new Set([
  'ExpressionStatement',
  'VariableDeclarationStatement',
  'Return',
  'EmitStatement',
]);
const hasBody = (node: Node) => /^(If|For|While|DoWhile|Try)Statement$|Definition$/.test(node.nodeType);

/** The statement that a node is in. In the head of an `if`, a loop or a function, it is that part of the head. */
function statementOf(program: Program, node: Node): Node {
  const parent = program.parentOf(node);
  const isWhole = simpleStatements.has(node.nodeType) || hasBody(node) || node.nodeType === 'InlineAssembly';
  return isWhole || !parent || hasBody(parent) ? node : statementOf(program, parent);
}

/** A function, loop or contract is shown by its head. */
function headOf(node: Node): string {
  const body = node.nodeType === 'ContractDefinition' ? node.nodes[0] : 'body' in node && node.body;
  return body && node.nodeType !== 'DoWhileStatement'
    ? `${startOf(node)}:${startOf(body) - startOf(node)}`
    : node.src;
}

function scopeOf(program: Program, node: Node) {
  const callable =
    program.enclosing('FunctionDefinition', node) ?? program.enclosing('ModifierDefinition', node);
  return [program.enclosing('ContractDefinition', node)?.name, callable && signatureOf(callable)]
    .filter(Boolean)
    .join('.');
}

/** Turns a detector's issues into findings: in the client's files only, and each once, at its gravest. */
export function findingsOf(program: Program, detector: Detector, issues: Issue[]): ToolFinding[] {
  const isReported = (node: Node) => program.fileOf(node).isTarget;
  const priority = ({ severity = detector.severity }: Issue) => priorityOf(severity);
  const distinct = new Map<Node, Issue>();
  for (const issue of issues.toSorted((a, b) => priority(a) - priority(b))) {
    const statement = statementOf(program, issue.at[0]);
    if (isReported(statement) && !distinct.has(statement)) distinct.set(statement, issue);
  }

  const fingerprint = fingerprints();
  return [...distinct]
    .sort(([a], [b]) => startOf(a) - startOf(b))
    .map(([statement, { title, detail, at, ...rating }]) => {
      const { severity, confidence, swc } = { ...detector, ...rating };
      const statements = new Set(at.filter(isReported).map((node) => statementOf(program, node)));
      const { path, source } = program.fileOf(statement);
      const code = codeAt(source, headOf(statement));
      return {
        rule: detector.id,
        title,
        severity,
        confidence,
        category: [detector.category],
        swc,
        description: `${detail}\n\n${detector.description}`,
        impact: detector.exploit,
        recommendation: detector.recommendation,
        references: swc.map((id) => ({ value: `https://swcregistry.io/docs/${id}`, description: id })),
        locations: [...statements].map((node) => {
          const file = program.fileOf(node);
          return locate(file.path, file.source, headOf(node));
        }),
        fingerprint: fingerprint({ rule: detector.id, path, scope: scopeOf(program, statement), code }),
      };
    });
}
