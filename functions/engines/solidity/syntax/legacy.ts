import type { SourceUnit } from 'solidity-ast';
import { spanOf } from './nodes.ts';

/** A node as solc wrote them up to 0.4.11: children by position, and no links to declarations. */
export interface LegacyNode {
  name: string;
  id?: number;
  src?: string;
  attributes?: Record<string, unknown>;
  children?: LegacyNode[];
}

type Fields = Record<string, unknown>;
type Compact = Fields & { nodeType: string; src: string };

interface Parts {
  attributes: Fields;
  children: Compact[];
  src: string;
  /** The source between two byte offsets, which holds what the legacy AST leaves out. */
  text(from: number, to: number): string;
}

const startOf = ({ src }: { src: string }) => spanOf(src).start;
const endOf = ({ src }: { src: string }) => spanOf(src).end;
const only = (nodes: Compact[], type: string) => nodes.filter(({ nodeType }) => nodeType === type);
const isTypeName = ({ nodeType }: Compact) => /TypeName$|^Mapping$/.test(nodeType);

/** For nodes whose children are simply their fields, in order. */
const fields =
  (...names: string[]) =>
  ({ children }: Parts) =>
    Object.fromEntries(names.map((name, index) => [name, children[index]]));

/** Puts each child in its place in a list that may have gaps, such as `(a, , b)` or `for (; a; )`. */
function spaced(parts: Parts, children: Compact[], separator: string) {
  const places: (Compact | null)[] = [];
  let [place, from] = [0, startOf(parts)];
  for (const child of children) {
    place += parts.text(from, startOf(child)).split(separator).length - 1;
    while (places.length < place) places.push(null);
    places.push(child);
    from = endOf(child);
  }
  return places;
}

const shapes: Record<string, (parts: Parts) => Fields> = {
  SourceUnit: ({ children }) => ({ nodes: children }),
  ContractDefinition: ({ attributes, children }) => ({
    contractKind: attributes.isLibrary ? 'library' : 'contract',
    baseContracts: only(children, 'InheritanceSpecifier'),
    nodes: children.filter(({ nodeType }) => nodeType !== 'InheritanceSpecifier'),
  }),
  ImportDirective: () => ({ symbolAliases: [] }),
  InheritanceSpecifier: ({ children: [baseName, ...rest] }) => ({ baseName, arguments: rest }),
  UsingForDirective: fields('libraryName'),
  ArrayTypeName: fields('baseType', 'length'),
  Mapping: fields('keyType', 'valueType'),
  NewExpression: fields('typeName'),
  ElementaryTypeNameExpression: ({ attributes }) => ({ typeName: { name: attributes.value } }),
  StructDefinition: ({ children }) => ({ members: children }),
  EnumDefinition: ({ children }) => ({ members: children }),
  ParameterList: ({ children }) => ({ parameters: children }),
  EventDefinition: fields('parameters'),
  ModifierDefinition: fields('parameters', 'body'),
  ModifierInvocation: ({ children: [modifierName, ...rest] }) => ({ modifierName, arguments: rest }),
  FunctionDefinition: ({ attributes, children }) => ({
    parameters: children[0],
    returnParameters: children[1],
    modifiers: only(children, 'ModifierInvocation'),
    body: only(children, 'Block')[0],
    visibility: attributes.visibility ?? (attributes.public ? 'public' : 'internal'),
  }),
  VariableDeclaration: (parts) => ({
    typeName: parts.children.find(isTypeName),
    value: parts.children.find((child) => !isTypeName(child)),
    constant: /^[^=]*\bconstant\b/.test(parts.text(startOf(parts), endOf(parts))),
  }),
  Block: ({ children }) => ({ statements: children }),
  IfStatement: fields('condition', 'trueBody', 'falseBody'),
  WhileStatement: fields('condition', 'body'),
  DoWhileStatement: fields('condition', 'body'),
  ForStatement: (parts) => {
    const [initializationExpression, condition, loopExpression] = spaced(
      parts,
      parts.children.slice(0, -1),
      ';',
    );
    return { initializationExpression, condition, loopExpression, body: parts.children.at(-1) };
  },
  Return: fields('expression'),
  ExpressionStatement: fields('expression'),
  VariableDeclarationStatement: (parts) => ({
    declarations: spaced(parts, only(parts.children, 'VariableDeclaration'), ','),
    initialValue: parts.children.find(({ nodeType }) => nodeType !== 'VariableDeclaration'),
  }),
  Assignment: fields('leftHandSide', 'rightHandSide'),
  BinaryOperation: fields('leftExpression', 'rightExpression'),
  UnaryOperation: fields('subExpression'),
  Conditional: fields('condition', 'trueExpression', 'falseExpression'),
  IndexAccess: fields('baseExpression', 'indexExpression'),
  MemberAccess: ({ attributes, children }) => ({
    expression: children[0],
    memberName: attributes.member_name,
  }),
  TupleExpression: (parts) => ({
    components: spaced(parts, parts.children, ','),
    isInlineArray: parts.text(startOf(parts), startOf(parts) + 1) === '[',
  }),
  Identifier: ({ attributes }) => ({ name: attributes.value }),
  Literal: ({ attributes }) => ({ kind: attributes.type === 'bool' ? 'bool' : 'number' }),
  FunctionCall: ({ children: [expression, ...rest], text }) => ({
    expression,
    arguments: rest,
    names: rest.flatMap(
      (argument) => /(\w+)\s*:\s*$/.exec(text(startOf(argument) - 80, startOf(argument)))?.[1] ?? [],
    ),
  }),
};

/** Reshapes a legacy AST as a compact one. Its names are still to be bound. */
export function fromLegacy(root: LegacyNode, content: string): SourceUnit {
  const bytes = Buffer.from(content);
  const text = (from: number, to: number) => bytes.toString('utf8', Math.max(from, 0), to);
  const convert = ({
    name,
    id = -1,
    src = '0:0:0',
    attributes = {},
    children = [],
  }: LegacyNode): Compact => ({
    ...attributes,
    ...shapes[name]?.({ attributes, children: children.map(convert), src, text }),
    nodeType: name === 'VariableDefinitionStatement' ? 'VariableDeclarationStatement' : name,
    id,
    src,
    typeDescriptions: { typeString: attributes.type },
  });
  return convert(root) as unknown as SourceUnit;
}
