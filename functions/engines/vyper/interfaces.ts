import { posix } from 'node:path';
import { madeAt, mapTree, nameOf, nodesIn } from './dialect.ts';
import type { VyperNode } from './parse.ts';

const BUILT_IN = ['vyper.interfaces', 'ethereum.ercs'];
const MODULE_USE = ['InitializesDecl', 'UsesDecl', 'ExportsDecl'];
const MUTABILITIES = ['view', 'pure', 'payable'];

/** The key types and the value type of a public variable's getter. */
function getterOf(type: VyperNode): { keys: VyperNode[]; returns: VyperNode } {
  const [base] = nodesIn(type.value);
  if (type.ast_type !== 'Subscript' || !base || ['String', 'Bytes'].includes(nameOf(base)))
    return { keys: [], returns: type };
  const [first = base, second = base] = nodesIn(nodesIn(nodesIn(type.slice)[0]?.value)[0]?.elements);
  const isMap = nameOf(base) === 'HashMap';
  const { keys, returns } = getterOf(isMap ? second : first);
  return { keys: [isMap ? first : madeAt(type, 'Name', { id: 'uint256' }), ...keys], returns };
}

/** What a module offers to callers, as the members of an `interface`. */
function membersOf(module: VyperNode, isInterfaceFile: boolean): VyperNode[] {
  const member = (at: VyperNode, mutability: string, fields: object) => {
    const body = [madeAt(at, 'Expr', { value: madeAt(at, 'Name', { id: mutability }) })];
    return madeAt(at, 'FunctionDef', { ...fields, body, decorator_list: [], doc_string: null, pos: null });
  };
  return nodesIn(module.body).flatMap((node) => {
    const decorators = nodesIn(node.decorator_list).map(nameOf);
    if (
      node.ast_type === 'FunctionDef' &&
      (isInterfaceFile || decorators.includes('external')) &&
      node.name !== '__init__'
    ) {
      const { name, args, returns } = node;
      return member(node, decorators.find((each) => MUTABILITIES.includes(each)) ?? 'nonpayable', {
        name,
        args,
        returns,
      });
    }
    const [type] = node.is_public ? nodesIn(node.annotation) : [];
    if (!type) return [];
    const { keys, returns } = getterOf(type);
    const list = keys.map((annotation, index) => madeAt(node, 'arg', { arg: `key${index}`, annotation }));
    const args = madeAt(node, 'arguments', { args: list, default: null, defaults: [] });
    return member(node, 'view', { name: nameOf(node.target), args, returns });
  });
}

/** Where an import may lead: from the importer's folder, then from each folder above. */
function candidatesFor(importer: string, { module, name, level }: VyperNode): string[] {
  const path = [module, name].filter(Boolean).join('.').replaceAll('.', '/');
  const folders = importer.split('/').map((_, index, parts) => parts.slice(0, -1 - index).join('/'));
  const from = typeof level === 'number' && level > 0 ? folders.slice(level - 1, level) : folders;
  return from.flatMap((folder) =>
    ['vyi', 'vy'].map((extension) => posix.join(folder, `${path}.${extension}`)),
  );
}

/**
 * Slither knows only the built-in interfaces, by their 0.3 names. So aliases are undone, and an imported
 * file becomes an `interface` in the place of its import. `load` gives a file's module, if there is that file.
 */
export async function withInterfaces(
  module: VyperNode,
  path: string,
  load: (path: string) => Promise<VyperNode | undefined>,
): Promise<VyperNode> {
  const renamed = new Map<unknown, string>();

  async function resolved(node: VyperNode): Promise<VyperNode[]> {
    if (MODULE_USE.includes(node.ast_type))
      throw new Error("It is built from Vyper 0.4 modules, which Slither can't read");
    if (node.ast_type !== 'Import' && node.ast_type !== 'ImportFrom') return [node];
    const known = String(node.alias ?? node.name);
    if (BUILT_IN.includes(String(node.module))) {
      const name = String(node.name).replace(/^I(?=ERC)/, '');
      renamed.set(known, name);
      return [{ ...node, module: BUILT_IN[0], name, alias: null }];
    }
    for (const candidate of candidatesFor(path, node)) {
      const imported = await load(candidate);
      if (!imported) continue;
      const declared = madeAt(node, 'InterfaceDef', {
        name: known,
        body: membersOf(imported, candidate.endsWith('.vyi')),
      });
      return [mapTree(declared, (each) => ({ ...each, src: node.src }))];
    }
    // One that is named only by `implements` is not missed.
    return [];
  }

  const body: VyperNode[] = [];
  for (const node of nodesIn(module.body)) body.push(...(await resolved(node)));
  return mapTree({ ...module, body }, (node) =>
    renamed.has(node.id) ? { ...node, id: renamed.get(node.id) } : node,
  );
}
