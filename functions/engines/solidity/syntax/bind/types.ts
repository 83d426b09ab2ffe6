import type { TypeName, VariableDeclaration } from 'solidity-ast';
import type { Node } from '#functions/engines/solidity/syntax/nodes.ts';

/** As much of a type as the analyzer needs. */
export interface Type {
  /** As solc spells it, without a location. Empty when nothing says what it is. */
  name: string;
  /** Of a contract, struct or enum that the source has. */
  declaration?: Node;
  /** Of a mapping or an array. */
  element?: Type;
  components?: Type[];
  location?: string;
  /** Its declaration is missing, so it may as well be a struct as a contract. */
  isGuess?: boolean;
  /** Of `super`, which has only the members of its declaration's bases. */
  isSuper?: boolean;
}

export const UNKNOWN: Type = { name: '' };
export const UINT: Type = { name: 'uint256' };
export const BOOL: Type = { name: 'bool' };
export const ADDRESS: Type = { name: 'address' };
const BYTES32: Type = { name: 'bytes32' };
export const BYTES: Type = { name: 'bytes', location: 'memory' };

export const tupleOf = (components: Type[]): Type =>
  (components.length === 1 && components[0]) || {
    name: `tuple(${components.map(({ name }) => name)})`,
    components,
  };

/** What the language's own names are, or give when called. */
export const builtins = new Map<string, Type>([
  ...['msg', 'block', 'tx', 'abi'].map((name) => [name, { name }] as const),
  ...['now', 'gasleft', 'addmod', 'mulmod'].map((name) => [name, UINT] as const),
  ...['log0', 'log1', 'log2', 'log3', 'log4'].map((name) => [name, tupleOf([])] as const),
  ...['keccak256', 'sha3', 'sha256', 'ripemd160', 'blockhash'].map((name) => [name, BYTES32] as const),
  ...['require', 'assert', 'revert', 'selfdestruct', 'suicide'].map((name) => [name, tupleOf([])] as const),
  ['ecrecover', ADDRESS],
  ['type', UNKNOWN],
]);

export const builtinMembers = new Map<string, Type>([
  ...['sender', 'origin', 'coinbase'].map((name) => [name, ADDRESS] as const),
  ...['data', 'code'].map((name) => [name, BYTES] as const),
  ...['sig', 'selector'].map((name) => [name, { name: 'bytes4' }] as const),
]);

export const isAccountType = ({ name }: Type) => /^(address|contract [\w$]+)$/.test(name);

export const elementary = (name: string): Type => ({
  name: name.replace(/^u?int$/, '$&256').replace(/^byte$/, 'bytes1'),
});

export function typeDeclaredBy(declaration: Node | undefined, name: string): Type {
  switch (declaration?.nodeType) {
    case 'ContractDefinition':
      return { name: `contract ${declaration.name}`, declaration };
    case 'StructDefinition':
      return { name: `struct ${name}`, declaration };
    case 'EnumDefinition':
    case 'UserDefinedValueTypeDefinition':
      return { name: `enum ${name}`, declaration };
    default:
      return { name: `contract ${name.replaceAll('.', '_')}`, isGuess: true };
  }
}

export function typeNamed(node: TypeName | null | undefined, find: (path: string) => Node | undefined): Type {
  switch (node?.nodeType) {
    case 'ElementaryTypeName':
      return elementary(node.name);
    case 'ArrayTypeName': {
      const element = typeNamed(node.baseType, find);
      return { name: `${element.name}[${node.length ? 1 : ''}]`, element };
    }
    case 'Mapping': {
      const element = typeNamed(node.valueType, find);
      return { name: `mapping(${typeNamed(node.keyType, find).name} => ${element.name})`, element };
    }
    case 'UserDefinedTypeName':
      return typeDeclaredBy(find(node.name ?? ''), node.name ?? '');
    default:
      return UNKNOWN;
  }
}

const hasLocation = ({ name }: Type) => /^struct |\]$|^(bytes|string)$/.test(name);

/** Writes a type into the AST as solc would, unless solc has: its legacy AST has a `type`. */
export function annotate(node: Node, type: Type): Type {
  if ('type' in node) return type;
  const location = hasLocation(type) && type.location;
  const isDeclaration = node.nodeType === 'VariableDeclaration';
  Object.assign(node, {
    typeDescriptions: {
      typeString: location && !isDeclaration ? `${type.name} ${location}` : type.name,
      typeIdentifier: location ? `t_${location}` : '',
    },
  });
  return type;
}

/** Before 0.5, a local struct or array is in storage unless it says otherwise. */
export const locationOf = ({ storageLocation }: VariableDeclaration, isParameter: boolean) =>
  storageLocation === 'default' ? (isParameter ? 'memory' : 'storage') : storageLocation;
