import { solidityFunctions } from '#functions/engines/similarity/functions.ts';
import { GUARD, isEffect, markOf, plainOp } from '#functions/engines/similarity/instructions.ts';
import type { Artifact, Bytecode } from '#functions/engines/solidity/compile/artifact.ts';
import type { Compilation, CompiledSource } from '#functions/engines/solidity/compile/compilation.ts';
import { locate } from '#functions/engines/solidity/model/locations.ts';
import { isRecord } from '#shared/domain/common/fields.ts';
import type { CompiledContract, CompiledFunction } from '#shared/domain/similarity/similarity.ts';
import { liveInstructions, type MappedInstruction } from './source-map.ts';

const [JUMPDEST, PUSH0, PUSH32, REVERT, INVALID] = [0x5b, 0x5f, 0x7f, 0xfd, 0xfe];

/** A number, or a sum of numbers that solc has worked out. An address is a deployment's detail. */
const isLiteral = (code: string) =>
  /^[(\s]*\d/.test(code) &&
  !/^0x[\da-f]{40}$/i.test(code) &&
  !/\b(?!(wei|gwei|ether|minutes|hours|days|weeks)\b)[a-z_]/i.test(code);

function operatorsIn(node: unknown, found = new Map<string, string>()): Map<string, string> {
  if (Array.isArray(node)) for (const child of node) operatorsIn(child, found);
  else if (isRecord(node)) {
    const { operator } = isRecord(node.attributes) ? node.attributes : node;
    if (typeof operator === 'string') found.set(String(node.src).replace(/:[^:]*$/, ''), operator);
    for (const child of Object.values(node)) if (typeof child === 'object') operatorsIn(child, found);
  }
  return found;
}

/** What is needed to say which code an instruction is from. Read as Latin-1, a text's offsets are solc's. */
function layoutOf(path: string, source: CompiledSource) {
  const text = Buffer.from(source.content).toString('latin1');
  return { path, source, text, functions: solidityFunctions(text), operators: operatorsIn(source.ast) };
}
type Layout = ReturnType<typeof layoutOf>;

/** An instruction as it is compared, or nothing for one that depends on the compiler more than on the code. */
function normalised(
  { op, data, start, length }: MappedInstruction,
  layout: Layout,
  seen: Set<string>,
): number[] {
  const code = layout.text.slice(start, start + Math.min(length, 60));
  if (op >= PUSH0 && op <= PUSH32 && length <= 60 && isLiteral(code))
    return [markOf(data.replace(/^0+/, ''))];
  if ((op === REVERT || op === INVALID) && /^(require|revert|assert|throw)\b/.test(code)) return [GUARD];
  // From 0.8 on, `a + b` and `a - b` both compile to a jump into a helper. The operator tells them apart.
  const range = `${start}:${length}`;
  const operator = layout.operators.get(range);
  if (operator === undefined) return plainOp(op);
  const isFirst = !seen.has(`${layout.path} ${range}`);
  seen.add(`${layout.path} ${range}`);
  return [...(isFirst ? [markOf(operator)] : []), ...(isEffect(op) ? [op] : [])];
}

/** Splits runtime code into the functions that it was compiled from, each with its modifiers' code. */
function functionsIn(
  { runtime }: Artifact,
  layoutAt: (id: number) => Layout | undefined,
  isOwn: (path: string) => boolean,
): CompiledFunction[] {
  const found = new Map<object, { compiled: CompiledFunction; seen: Set<string>; modifiers: Set<object> }>();
  let current: ReturnType<typeof found.get>;
  for (const instruction of liveInstructions(runtime)) {
    const { op, start, length } = instruction;
    const layout = layoutAt(instruction.source);
    if (!layout) continue;
    const owner = layout.functions.find(({ from, to }) => from <= start && start <= to);
    if (owner?.kind === 'function') {
      const file = isOwn(layout.path) ? layout.path : undefined;
      const compiled = { name: owner.name, file, start: owner.start, end: owner.end, ops: [], lines: [] };
      current = found.get(owner) ?? { compiled, seen: new Set(), modifiers: new Set() };
      found.set(owner, current);
    } else if (!owner && op === JUMPDEST) current = undefined;
    if (!current) continue;

    const { compiled, seen, modifiers } = current;
    let ops = normalised(instruction, layout, seen);
    // Outside all functions lie the dispatcher and getters, but also the values of constants.
    if (!owner) ops = ops.filter((each) => each > 0xff);
    if (owner?.kind === 'modifier' && !modifiers.has(owner) && modifiers.add(owner)) ops.unshift(GUARD);
    for (const each of ops) {
      const line =
        owner?.kind === 'function'
          ? locate(layout.path, layout.source, `${start}:${Math.min(length, 1)}`).start.line - compiled.start
          : owner
            ? 0
            : (compiled.lines.at(-1) ?? 0);
      compiled.ops.push(each);
      compiled.lines.push(line);
    }
  }
  return [...found.values()].map(({ compiled }) => compiled);
}

/** The contracts of a source as normalised instructions, function by function. */
export function compiledContracts(
  { units }: Compilation,
  { artifacts }: Bytecode,
  isOwn: (path: string) => boolean,
): CompiledContract[] {
  const layouts = new Map<string, Layout | undefined>();
  return artifacts
    .filter(({ isTarget }) => isTarget)
    .map((artifact) => {
      function layoutAt(id: number) {
        const key = `${artifact.unit} ${id}`;
        if (!layouts.has(key)) {
          const named = Object.entries(units[artifact.unit]?.sources ?? {}).find(
            ([, each]) => each.id === id,
          );
          layouts.set(key, named && layoutOf(...named));
        }
        return layouts.get(key);
      }
      return { name: artifact.name, file: artifact.file, functions: functionsIn(artifact, layoutAt, isOwn) };
    })
    .filter(({ functions }) => functions.length > 0);
}
