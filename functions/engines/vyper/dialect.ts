// Slither reads the AST of Vyper 0.3.7 alone. This says what other versions' nodes would have been there.
import { isRecord } from '#shared/domain/common/fields.ts';
import type { VyperNode } from './parse.ts';

export const isNode = (value: unknown): value is VyperNode =>
  isRecord(value) && typeof value.ast_type === 'string';

export const nodesIn = (value: unknown) => (Array.isArray(value) ? value : [value]).filter(isNode);

/** The name that a `Name` has, or that a `Call` calls. */
export const nameOf = (node: unknown): string =>
  !isNode(node) ? '' : node.ast_type === 'Call' ? nameOf(node.func) : String(node.id ?? '');

/** A node of our making, in the place of `at`. */
export const madeAt = (at: VyperNode, ast_type: string, fields: object): VyperNode => ({
  ast_type,
  src: at.src,
  node_id: at.node_id,
  ...fields,
});

/** Rebuilds a tree from its leaves up. */
export function mapTree(node: VyperNode, change: (node: VyperNode) => VyperNode): VyperNode {
  const visit = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(visit) : isNode(value) ? mapTree(value, change) : value;
  const fields = Object.entries(node).map(([field, value]) => [field, visit(value)]);
  return change({ ...Object.fromEntries(fields), ast_type: node.ast_type });
}

/** Before 0.3.4, a state variable is an assignment, and its type is wrapped in `public(…)` and the like. */
function declaration(node: VyperNode): VyperNode {
  const wrappers: string[] = [];
  let { annotation } = node;
  while (isNode(annotation) && annotation.ast_type === 'Call') {
    wrappers.push(nameOf(annotation));
    [annotation] = nodesIn(annotation.args);
  }
  const flags = ['public', 'constant', 'immutable'].map((flag) => [
    `is_${flag}`,
    node[`is_${flag}`] === true || wrappers.includes(flag),
  ]);
  return { ...node, ...Object.fromEntries(flags), annotation, ast_type: 'VariableDecl' };
}

const DECORATORS: Record<string, string> = { deploy: 'external' };

function decorator(node: VyperNode): VyperNode {
  const name = nameOf(node);
  if (node.ast_type === 'Name' && name === 'nonreentrant')
    return madeAt(node, 'Call', {
      func: node,
      args: [madeAt(node, 'Str', { value: 'lock' })],
      keyword: null,
      keywords: [],
    });
  return name in DECORATORS ? { ...node, id: DECORATORS[name] } : node;
}

const integer = (value: bigint) => ({ ast_type: 'Int', value: String(value) });

/** Built in before 0.4, and unknown to Slither. */
const OLD_NAMES = new Map<string, object>([
  ['create_forwarder_to', { id: 'create_minimal_proxy_to' }],
  ['MAX_UINT256', integer(2n ** 256n - 1n)],
  ['MAX_INT128', integer(2n ** 127n - 1n)],
  ['MIN_INT128', integer(-(2n ** 127n))],
  ['EMPTY_BYTES32', integer(0n)],
]);

const inner = (node: VyperNode) => nodesIn(node.value)[0] ?? node;

/** The names that a module declares. */
interface Declared {
  structs: Set<unknown>;
  variables: Set<unknown>;
}

/** Slither loops over a range, a local array or `self.array`. A constant is read as state, and the rest as a range. */
function iterable(node: VyperNode, { variables }: Declared): VyperNode {
  const name = (id: string) => madeAt(node, 'Name', { id });
  if (node.ast_type === 'Name')
    return variables.has(node.id) ? madeAt(node, 'Attribute', { value: name('self'), attr: node.id }) : node;
  if (nameOf(node) === 'range' || (node.ast_type === 'Attribute' && nameOf(node.value) === 'self'))
    return node;
  const length = madeAt(node, 'Int', { value: nodesIn(node.elements).length || 2 });
  return madeAt(node, 'Call', { func: name('range'), args: [length], keyword: null, keywords: [] });
}

function rewritten(node: VyperNode, declared: Declared): VyperNode {
  switch (node.ast_type) {
    case 'ExtCall':
    case 'StaticCall':
      return inner(node);
    case 'FloorDiv':
      return { ...node, ast_type: 'Div' };
    // Slither lacks these. Another bitwise operator, or a whole number, has the same data flow.
    case 'BitXor':
      return { ...node, ast_type: 'BitOr' };
    case 'Invert':
      return { ...node, ast_type: 'USub' };
    case 'LShift':
      return { ...node, ast_type: 'Shl' };
    case 'RShift':
      return { ...node, ast_type: 'Shr' };
    case 'Decimal':
      return { ...node, ast_type: 'Int', value: Math.ceil(Number(node.value)) };
    case 'HexBytes':
      return { ...node, ast_type: 'Bytes' };
    // Slither unrolls `in` over the whole array, and only if its length is a literal.
    case 'Compare': {
      const [op = node] = nodesIn(node.op);
      const plain = { In: 'Eq', NotIn: 'NotEq' }[op.ast_type];
      const isListed = nodesIn(node.right)[0]?.ast_type === 'List';
      return plain && !isListed ? { ...node, op: { ...op, ast_type: plain } } : node;
    }
    case 'Name':
      return { ...node, ...OLD_NAMES.get(nameOf(node)) };
    case 'FlagDef':
      return { ...node, ast_type: 'EnumDef' };
    case 'Subscript': {
      const [slice = node] = nodesIn(node.slice);
      return slice.ast_type === 'Index' ? node : { ...node, slice: madeAt(slice, 'Index', { value: slice }) };
    }
    case 'For':
      return {
        ...node,
        target: nodesIn(node.target)[0]?.target ?? node.target,
        iter: iterable(nodesIn(node.iter)[0] ?? node, declared),
      };
    case 'FunctionDef':
      return { pos: null, ...node, decorator_list: nodesIn(node.decorator_list).map(decorator) };
    case 'Log': {
      const call = inner(node);
      return {
        ...node,
        value: { ...call, args: [...nodesIn(call.args), ...nodesIn(call.keywords).map(inner)], keywords: [] },
      };
    }
    case 'Call': {
      const keywords = nodesIn(node.keywords);
      if (!declared.structs.has(nameOf(node)) || keywords.length === 0) return { keyword: null, ...node };
      const keys = keywords.map((keyword) => madeAt(keyword, 'Name', { id: keyword.arg }));
      return {
        ...node,
        keyword: null,
        keywords: [],
        args: [madeAt(node, 'Dict', { keys, values: keywords.map(inner) })],
      };
    }
    default:
      return node;
  }
}

const IGNORED = ['ImplementsDecl', 'DocStr'];

/** A module in Slither's dialect, with each `src` counted in `text`, where Vyper counts in its own rewriting of it. */
export function inSlithersDialect(module: VyperNode, text: string): VyperNode {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const offsetOf = (line: unknown, column: unknown) =>
    Math.min(
      (starts[Number(line) - 1] ?? 0) + Math.max(Number(column) || 0, 0),
      (starts[Number(line)] ?? text.length + 1) - 1,
    );
  const structs = new Set(
    nodesIn(module.body).flatMap((node) => (node.ast_type === 'StructDef' ? node.name : [])),
  );
  const variables = new Set(nodesIn(module.body).map(({ target }) => nameOf(target)));
  const placed = mapTree(module, (node) => {
    const [start, end] = [
      offsetOf(node.lineno, node.col_offset),
      offsetOf(node.end_lineno, node.end_col_offset),
    ];
    return rewritten({ ...node, src: `${start}:${Math.max(end - start, 0)}:0` }, { structs, variables });
  });
  const body = nodesIn(placed.body)
    .filter(({ ast_type, target }) => !IGNORED.includes(ast_type) && nameOf(target) !== 'implements')
    .map((node) => (['AnnAssign', 'VariableDecl'].includes(node.ast_type) ? declaration(node) : node));
  return { ...placed, body };
}
