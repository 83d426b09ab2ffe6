import {
  arityAt,
  type Declaration,
  everyDeclaration,
  type Import,
  type Unit,
} from '#functions/engines/solidity/syntax/declarations.ts';
import { localAt } from '#functions/engines/solidity/syntax/locals.ts';
import { isName } from '#functions/engines/solidity/syntax/tokens.ts';

/** What a name stands for. A whole file is meant by an import's alias, or its path. */
export type Target = Declaration | Unit;

/** Chains of members and types longer than this are a loop, in code that doesn't compile. */
const MAX_DEPTH = 50;

const isUnit = (target: Target): target is Unit => 'tokens' in target;
const isDeclaration = (target: Target): target is Declaration => !isUnit(target);
const isContract = ({ kind }: Declaration) => ['contract', 'interface', 'library'].includes(kind);
const holdsValue = ({ kind }: Declaration) => ['variable', 'member', 'function'].includes(kind);
const named = (name: string, declarations: Declaration[]) => declarations.filter((one) => one.name === name);
const orElse = <T>(found: T[], otherwise: () => T[]) => (found.length > 0 ? found : otherwise());

/** The declarations around a token, innermost first. */
const around = (unit: Unit, at: number) =>
  everyDeclaration(unit.declarations)
    .filter(({ first, last }) => first <= at && at <= last)
    .reverse();

/** Solidity's C3 order: each contract comes before all of its bases, and later bases before earlier ones. */
function merged(lines: Declaration[][]): Declaration[] {
  const order: Declaration[] = [];
  for (let rest = lines; rest.some((line) => line.length > 0); ) {
    const heads = rest.flatMap((line) => line.slice(0, 1));
    const next = heads.find((head) => rest.every((line) => line.indexOf(head) < 1)) ?? heads[0];
    if (next) order.push(next);
    rest = rest.map((line) => line.filter((one) => one !== next));
  }
  return order;
}

/** Finds what names mean among `units`, which `imported` connects. */
export function resolver(units: Unit[], imported: (item: Import) => Unit | undefined) {
  const lineages = new Map<Declaration, Declaration[]>();

  function inFile(unit: Unit | undefined, name: string, seen = new Set<string>()): Target[] {
    if (!unit || seen.has(`${name} ${unit.path}`)) return [];
    seen.add(`${name} ${unit.path}`);
    return orElse<Target>(named(name, unit.declarations), () =>
      unit.imports.flatMap((item) => {
        if (item.alias) return (item.alias === name && imported(item)) || [];
        const theirs = item.names ? item.names.get(name) : name;
        return theirs ? inFile(imported(item), theirs, seen) : [];
      }),
    );
  }

  function lineageOf(contract: Declaration, depth: number): Declaration[] {
    if (!lineages.has(contract)) {
      // Marking it first ends a loop.
      lineages.set(contract, [contract]);
      const bases = contract.basesAt
        .flatMap((at) =>
          resolve(contract.unit, at, depth + 1)
            .filter(isDeclaration)
            .filter(isContract)
            .slice(0, 1),
        )
        .reverse();
      lineages.set(contract, [
        contract,
        ...merged([...bases.map((base) => lineageOf(base, depth + 1)), bases]),
      ]);
    }
    return lineages.get(contract) ?? [];
  }

  const inherited = (line: Declaration[], name: string) =>
    line.flatMap(({ members }) => named(name, members));

  function memberOf(owner: Target, name: string, depth: number): Target[] {
    if (isUnit(owner)) return inFile(owner, name);
    if (!holdsValue(owner)) return inherited(lineageOf(owner, depth), name);
    const [type] = owner.typeAt === undefined ? [] : resolve(owner.unit, owner.typeAt, depth + 1);
    return type && !(isDeclaration(type) && holdsValue(type)) ? memberOf(type, name, depth + 1) : [];
  }

  /** Functions that `using` attaches, in this file or, as before 0.7, in a base contract's. */
  function attached(unit: Unit, line: Declaration[], name: string, depth: number): Target[] {
    const libraries = [...new Set([unit, ...line.map((contract) => contract.unit)])].flatMap((file) =>
      file.usingsAt.flatMap((at) => resolve(file, at, depth + 1)),
    );
    return inherited([...new Set(libraries)].filter(isDeclaration), name);
  }

  /** The name after a dot. It is looked for in the type of what comes before, past calls and indexes. */
  function member(unit: Unit, at: number, name: string, depth: number): Target[] {
    const { tokens } = unit;
    let before = at - 2;
    while (/^[)\]}]$/.test(tokens[before]?.text ?? '')) before = (tokens[before]?.partner ?? 0) - 1;
    const word = tokens[before]?.text;
    const contract = around(unit, at).find(isContract);
    const line = contract ? lineageOf(contract, depth) : [];
    if (word === 'super' || word === 'this') return inherited(line.slice(word === 'super' ? 1 : 0), name);

    const [owner] = resolve(unit, before, depth + 1);
    const own = owner ? memberOf(owner, name, depth) : [];
    const isCall = tokens[at + 1]?.text === '(';
    if (own.length > 0 || !isCall || word === 'abi') return own;
    return orElse(attached(unit, line, name, depth), () => {
      // `using {f} for T` and global `using` attach functions that the calling file need not name.
      const everywhere = units.flatMap((file) =>
        file.usingsAt.length > 0 ? attached(file, [], name, depth) : [],
      );
      return [...new Set([...everywhere, ...inFile(unit, name)])];
    });
  }

  function plain(unit: Unit, at: number, name: string, depth: number): Target[] {
    const owners = around(unit, at);
    const declared = owners.find(({ nameAt }) => nameAt === at);
    if (declared) return [declared];
    const code = owners.find(({ kind }) => ['function', 'modifier', 'event', 'error'].includes(kind));
    const local = code && localAt(code, at);
    if (local) return [local];

    const contract = owners.find(isContract);
    const members =
      contract && !contract.basesAt.includes(at) ? inherited(lineageOf(contract, depth), name) : [];
    // Before 0.5 a constructor has its contract's name, which still means the contract.
    return orElse<Target>(
      members.filter(({ container }) => container !== name),
      () => inFile(unit, name),
    );
  }

  /** The name in `callee({name: value})`: a struct's member, or a parameter. Undefined for any other name. */
  function namedArgument(unit: Unit, at: number, name: string, depth: number): Target[] | undefined {
    const { tokens } = unit;
    if (tokens[at + 1]?.text !== ':' || !['{', ','].includes(tokens[at - 1]?.text ?? '')) return undefined;
    const list = tokens.findLastIndex(
      ({ text, partner = 0 }, index) => text === '{' && index < at && partner > at,
    );
    const callees =
      tokens[list - 1]?.text === '(' ? resolve(unit, list - 2, depth + 1).filter(isDeclaration) : [];
    return callees.flatMap((callee) => {
      const use = callee.unit.tokens.findIndex(({ text }, index) => index > callee.nameAt && text === name);
      const parameter = use >= 0 && use <= callee.last ? localAt(callee, use) : undefined;
      return callee.kind === 'struct' ? named(name, callee.members) : (parameter ?? []);
    });
  }

  /** What the token at `at` may mean, best first. */
  function resolve(unit: Unit, at: number, depth = 0): Target[] {
    const { tokens, imports } = unit;
    const token = tokens[at];
    const item = imports.find(
      ({ listAt = Number.POSITIVE_INFINITY, pathAt }) => pathAt === at || (listAt < at && at < pathAt),
    );
    if (item?.pathAt === at) return [imported(item) ?? []].flat();
    if (!isName(token) || depth > MAX_DEPTH) return [];
    if (item) return inFile(imported(item), item.names?.get(token.text) ?? token.text);

    const isMember = tokens[at - 1]?.text === '.';
    const found =
      namedArgument(unit, at, token.text, depth) ?? (isMember ? member : plain)(unit, at, token.text, depth);
    const given = arityAt(tokens, at + 1);
    if (given === undefined) return found;
    // A library's function takes what stands before the dot as its first argument, unless that is the library.
    const fits = (target: Target) => {
      if (isUnit(target)) return false;
      const isAttached =
        isMember && target.parent?.kind === 'library' && tokens[at - 2]?.text !== target.container;
      return target.arity === given + Number(isAttached);
    };
    return orElse(found.filter(fits), () => found);
  }

  return resolve;
}
