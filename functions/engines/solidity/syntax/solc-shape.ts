import type {
  ASTNode,
  BaseASTNode,
  ExpressionStatement,
  FunctionDefinition,
} from '@solidity-parser/parser/dist/src/ast-types.js';
import type { Span } from './directives.ts';

type Fields = Record<string, unknown>;
export type Shaped = Fields & { nodeType: string };
type Parsed = BaseASTNode | null | undefined;

interface Context {
  /** The whole file, without comments. */
  code: string;
  piece: Span;
  /** It is in no contract. */
  isFree: boolean;
  /** What turns the parser's offsets into the file's. */
  shift: number;
}

let lastId = 0;

const srcOf = ({ start, end }: Span) => `${start}:${end - start}:0`;

export const shaped = (nodeType: string, span: Span, fields: Fields): Shaped => ({
  ...fields,
  nodeType,
  id: ++lastId,
  src: srcOf(span),
});

const ASSIGNMENT = /^(?![=!<>]=$).*=$/;
const NAME = /((?:abstract\s+)?\w+\s+)([\w$]+)/y;

/** Each of these has the same fields for solc, under other names: solc's name, then the parser's. */
const renamed: Partial<Record<ASTNode['type'], [nodeType: string, ...fields: string[]]>> = {
  Block: ['Block', 'statements'],
  IfStatement: ['IfStatement', 'condition', 'trueBody', 'falseBody'],
  WhileStatement: ['WhileStatement', 'condition', 'body'],
  DoWhileStatement: ['DoWhileStatement', 'condition', 'body'],
  ContinueStatement: ['Continue'],
  BreakStatement: ['Break'],
  ThrowStatement: ['Throw'],
  ReturnStatement: ['Return', 'expression'],
  EmitStatement: ['EmitStatement', 'eventCall'],
  RevertStatement: ['RevertStatement', 'errorCall=revertCall'],
  InlineAssemblyStatement: ['InlineAssembly'],
  VariableDeclarationStatement: ['VariableDeclarationStatement', 'declarations=variables', 'initialValue'],
  FunctionCall: ['FunctionCall', 'expression', 'arguments', 'names'],
  TupleExpression: ['TupleExpression', 'components', 'isInlineArray=isArray'],
  UnaryOperation: ['UnaryOperation', 'operator', 'subExpression', 'prefix=isPrefix'],
  Conditional: ['Conditional', 'condition', 'trueExpression', 'falseExpression'],
  IndexAccess: ['IndexAccess', 'baseExpression=base', 'indexExpression=index'],
  IndexRangeAccess: [
    'IndexRangeAccess',
    'baseExpression=base',
    'startExpression=indexStart',
    'endExpression=indexEnd',
  ],
  MemberAccess: ['MemberAccess', 'expression', 'memberName'],
};

function kindOf({ isConstructor, isReceiveEther, isFallback }: FunctionDefinition, isFree: boolean) {
  if (isConstructor) return 'constructor';
  if (isReceiveEther || isFallback) return isFallback ? 'fallback' : 'receive';
  return isFree ? 'freeFunction' : 'function';
}

/** One declaration from the parser, as solc would have written it. A contract comes without its members. */
export function inSolcShape(root: Parsed, { code, piece, isFree, shift }: Context): Shaped | undefined {
  function spanOf(node: BaseASTNode): Span {
    // The last part of a `for` has no range of its own.
    const [first = 0, last = 0] = node.range ?? (node as ExpressionStatement).expression?.range ?? [];
    const { start, end } = node === root ? piece : { start: first + shift, end: last + 1 + shift };
    // For solc, the semicolon is no part of a variable, nor of a statement but `do` and a bare `return`.
    const dropsEnd =
      code[end - 1] === ';' &&
      !code.endsWith('return;', end) &&
      /^(?!DoWhile)\w+Statement$|VariableDeclaration$/.test(node.type);
    return { start, end: dropsEnd ? start + code.slice(start, end - 1).trimEnd().length : end };
  }

  const all = (nodes: Parsed[] | null) => (nodes ?? []).map(convert);

  function typeName(parsed: Parsed): Shaped | undefined {
    const node = parsed as ASTNode | null | undefined;
    if (!node) return undefined;
    const as = (fields: Fields) => shaped(node.type, spanOf(node), fields);
    switch (node.type) {
      case 'ElementaryTypeName':
        return node.name === 'var' ? undefined : as({ name: node.name });
      case 'UserDefinedTypeName':
        return as({ name: node.namePath });
      case 'ArrayTypeName':
        return as({ baseType: typeName(node.baseTypeName), length: convert(node.length) });
      case 'Mapping':
        return as({ keyType: typeName(node.keyType), valueType: typeName(node.valueType) });
      default:
        return as({});
    }
  }

  function convert(parsed: Parsed): Shaped | null {
    const node = parsed as ASTNode | null | undefined;
    if (!node) return null;
    const span = spanOf(node);
    const as = (nodeType: string, fields: Fields = {}) => shaped(nodeType, span, fields);
    const path = (name: string) => as('IdentifierPath', { name });
    const list = (nodes: Parsed[] | null) => as('ParameterList', { parameters: all(nodes) });
    // The name is read from the file, since the grammar refuses some that solc allows, such as `fallback`.
    const declared = (nodeType: string, parsedName: string | null, fields: Fields) => {
      NAME.lastIndex = span.start;
      const [, before = '', name = ''] = (parsedName && NAME.exec(code)) || [];
      const start = span.start + before.length;
      return as(nodeType, { name, nameLocation: srcOf({ start, end: start + name.length }), ...fields });
    };

    switch (node.type) {
      case 'ImportDirective':
        return as(node.type, {
          file: node.path,
          unitAlias: node.unitAlias ?? '',
          symbolAliases: (node.symbolAliasesIdentifiers ?? []).map(([foreign, local]) => ({
            foreign: convert(foreign),
            local: local?.name,
          })),
        });
      case 'ContractDefinition':
        return declared(node.type, node.name, {
          abstract: node.kind === 'abstract',
          contractKind: node.kind === 'abstract' ? 'contract' : node.kind,
          baseContracts: all(node.baseContracts),
          nodes: [],
        });
      case 'InheritanceSpecifier':
        return as(node.type, { baseName: typeName(node.baseName), arguments: all(node.arguments) });
      case 'UsingForDeclaration':
        return as('UsingForDirective', {
          libraryName: node.libraryName ? path(node.libraryName) : undefined,
          functionList: node.functions.map((name) => ({ function: path(name) })),
          global: node.isGlobal,
        });
      case 'StructDefinition':
      case 'EnumDefinition':
        return declared(node.type, node.name, { members: all(node.members) });
      case 'EnumValue':
        return as(node.type, { name: node.name, nameLocation: srcOf(span) });
      case 'TypeDefinition':
        return declared('UserDefinedValueTypeDefinition', node.name, {
          underlyingType: typeName(node.definition),
        });
      case 'EventDefinition':
      case 'CustomErrorDefinition':
        return declared(node.type.replace('Custom', ''), node.name, { parameters: list(node.parameters) });
      case 'ModifierDefinition':
        return declared(node.type, node.name, {
          parameters: list(node.parameters),
          visibility: 'internal',
          virtual: node.isVirtual,
          body: convert(node.body),
        });
      case 'FunctionDefinition':
        return declared(node.type, node.name, {
          kind: kindOf(node, isFree),
          visibility: node.visibility.replace('default', isFree ? 'internal' : 'public'),
          stateMutability: node.stateMutability?.replace('constant', 'view') ?? 'nonpayable',
          virtual: node.isVirtual,
          implemented: node.body !== null,
          parameters: list(node.parameters),
          returnParameters: list(node.returnParameters),
          modifiers: all(node.modifiers),
          body: convert(node.body),
        });
      case 'ModifierInvocation':
        return as(node.type, { modifierName: path(node.name), arguments: all(node.arguments) });
      case 'StateVariableDeclaration':
        return as('VariableDeclaration', {
          ...convert(node.variables[0]),
          stateVariable: !isFree,
          ...(node.variables[0]?.isImmutable && { mutability: 'immutable' }),
        });
      case 'VariableDeclaration':
        return as(node.type, {
          // The parser takes an unnamed `address payable` for an address of that name.
          name: node.name === 'payable' ? '' : (node.name ?? ''),
          nameLocation: srcOf(spanOf(node.identifier ?? node)),
          typeName: typeName(node.typeName),
          value: convert(node.expression),
          constant: node.isDeclaredConst ?? false,
          mutability: node.isDeclaredConst ? 'constant' : 'mutable',
          stateVariable: false,
          storageLocation: node.storageLocation ?? 'default',
          visibility: node.visibility?.replace('default', 'internal') ?? 'internal',
        });

      case 'ExpressionStatement':
        if (!node.expression) return null;
        return node.expression.type === 'Identifier' && node.expression.name === '_'
          ? as('PlaceholderStatement')
          : as(node.type, { expression: convert(node.expression) });
      case 'UncheckedStatement':
        return as('UncheckedBlock', { statements: all(node.block.statements) });
      case 'ForStatement':
        return as(node.type, {
          initializationExpression: convert(node.initExpression),
          condition: convert(node.conditionExpression),
          loopExpression: convert(node.loopExpression),
          body: convert(node.body),
        });
      case 'TryStatement': {
        const success = shaped(
          'TryCatchClause',
          { ...span, start: spanOf(node.expression).end },
          {
            parameters: list(node.returnParameters),
            block: convert(node.body),
          },
        );
        return as(node.type, {
          externalCall: convert(node.expression),
          clauses: [success, ...all(node.catchClauses)],
        });
      }
      case 'CatchClause':
        return as('TryCatchClause', { parameters: list(node.parameters), block: convert(node.body) });

      case 'BinaryOperation': {
        const [operator, left, right] = [node.operator, convert(node.left), convert(node.right)];
        return ASSIGNMENT.test(operator)
          ? as('Assignment', { operator, leftHandSide: left, rightHandSide: right })
          : as(node.type, { operator, leftExpression: left, rightExpression: right });
      }
      case 'NameValueExpression':
        return as('FunctionCallOptions', {
          expression: convert(node.expression),
          names: node.arguments.names,
          options: all(node.arguments.arguments),
        });
      case 'NewExpression':
        return as(node.type, { typeName: typeName(node.typeName) });
      case 'Identifier':
        return node.name === 'address' || node.name === 'payable'
          ? as('ElementaryTypeNameExpression', { typeName: as('ElementaryTypeName', { name: 'address' }) })
          : as(node.type, { name: node.name });
      case 'ElementaryTypeName':
      case 'UserDefinedTypeName':
      case 'ArrayTypeName':
        return as('ElementaryTypeNameExpression', { typeName: typeName(node) });
      case 'NumberLiteral':
        return as('Literal', { kind: 'number', value: node.number, subdenomination: node.subdenomination });
      case 'BooleanLiteral':
        return as('Literal', { kind: 'bool', value: String(node.value) });
      case 'StringLiteral':
      case 'HexLiteral':
        return as('Literal', {
          kind: node.type === 'HexLiteral' ? 'hexString' : 'string',
          value: node.value,
        });
      default: {
        const [nodeType = node.type, ...fields] = renamed[node.type] ?? [];
        const adopt = (value: unknown): unknown =>
          Array.isArray(value)
            ? value.map(adopt)
            : typeof value === 'object'
              ? convert(value as Parsed)
              : value;
        const pairs = fields.map((field) => field.split('='));
        return as(
          nodeType,
          Object.fromEntries(pairs.map(([to = '', from = to]) => [to, adopt(Reflect.get(node, from))])),
        );
      }
    }
  }

  return convert(root) ?? undefined;
}
