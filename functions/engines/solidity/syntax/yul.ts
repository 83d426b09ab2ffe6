import { parse, visit } from '@solidity-parser/parser';
import type { ASTNode, AssemblyBlock, BaseASTNode } from '@solidity-parser/parser/dist/src/ast-types.js';
import type { YulBlock } from 'solidity-ast';

const OPENING = 'contract C { function f() { ';

/**
 * A block of assembly as solc has written it since 0.6, for older compilers and for files that were only parsed.
 * `start` is its offset in bytes. There is none for assembly that works on the stack or jumps.
 */
export function parseYul(code: string, start: number): YulBlock | undefined {
  // Read as Latin-1, a text's offsets count bytes, as solc's do. Before 0.5 the node runs on over the token after it.
  const text = `${OPENING}${Buffer.from(code.slice(0, code.lastIndexOf('}') + 1)).toString('latin1')} } }`;

  function convert(parsed: BaseASTNode | null): unknown {
    if (!parsed) return undefined;
    const node = parsed as ASTNode;
    const [first = OPENING.length, last = first] = node.range ?? [];
    const as = (nodeType: string, fields: object) => ({
      nodeType,
      src: `${start + first - OPENING.length}:${last + 1 - first}:0`,
      ...fields,
    });
    switch (node.type) {
      case 'AssemblyBlock':
        return as('YulBlock', {
          statements: node.operations.map((each) =>
            each.type === 'AssemblyCall'
              ? as('YulExpressionStatement', { expression: convert(each) })
              : convert(each),
          ),
        });
      case 'AssemblyCall': {
        if (/^(jump|dup\d|swap\d)/.test(node.functionName)) break;
        const name = as('YulIdentifier', { name: node.functionName });
        return text[last] === ')'
          ? as('YulFunctionCall', { functionName: name, arguments: node.arguments.map(convert) })
          : name;
      }
      case 'Identifier':
        return as('YulIdentifier', { name: node.name });
      case 'AssemblyMemberAccess':
        return as('YulIdentifier', { name: `${node.expression.name}.${node.memberName.name}` });
      case 'AssemblyLocalDefinition':
        return as('YulVariableDeclaration', {
          variables: node.names.map(convert),
          value: convert(node.expression),
        });
      case 'AssemblyAssignment':
        return as('YulAssignment', {
          variableNames: node.names.map(convert),
          value: convert(node.expression),
        });
      case 'AssemblyIf':
        return as('YulIf', { condition: convert(node.condition), body: convert(node.body) });
      case 'AssemblySwitch':
        return as('YulSwitch', { expression: convert(node.expression), cases: node.cases.map(convert) });
      case 'AssemblyCase':
        return as('YulCase', { value: convert(node.value) ?? 'default', body: convert(node.block) });
      case 'AssemblyFor':
        if (node.pre.type !== 'AssemblyBlock' || node.post.type !== 'AssemblyBlock') break;
        return as('YulForLoop', {
          pre: convert(node.pre),
          condition: convert(node.condition),
          post: convert(node.post),
          body: convert(node.body),
        });
      case 'AssemblyFunctionDefinition':
        return as('YulFunctionDefinition', {
          name: node.name,
          parameters: node.arguments.map(convert),
          returnVariables: node.returnArguments.map(convert),
          body: convert(node.body),
        });
      case 'Break':
      case 'Continue':
        return as(`Yul${node.type}`, {});
      case 'HexNumber':
      case 'DecimalNumber':
        return as('YulLiteral', { kind: 'number', value: node.value });
      case 'BooleanLiteral':
        return as('YulLiteral', { kind: 'bool', value: `${node.value}` });
      case 'StringLiteral':
      case 'HexLiteral':
        return as('YulLiteral', { kind: 'string', value: node.value });
    }
    throw new Error(`Yul has no ${node.type}`);
  }

  try {
    let block: AssemblyBlock | null = null;
    visit(parse(text, { range: true }), {
      InlineAssemblyStatement({ body }) {
        block = body;
        return false;
      },
    });
    return convert(block) as YulBlock | undefined;
  } catch {
    return undefined;
  }
}
