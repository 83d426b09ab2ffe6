import type { Compilation } from '#functions/engines/solidity/compile/compilation.ts';
import { Program } from '#functions/engines/solidity/model/program.ts';

/** A compilation without the targets that are out of scope. One stays if it inherits code in scope, which it alone may run. */
export function withinScope(compilation: Compilation, outOfScope: string[]): Compilation {
  const units = compilation.units.map((unit) => {
    if (!unit.targets.some((target) => outOfScope.includes(target))) return unit;
    const program = new Program(unit);
    const isInScope = (id: number) => {
      const base = program.node(id);
      if (base?.nodeType !== 'ContractDefinition' || base.contractKind === 'interface') return false;
      const { path, isTarget } = program.fileOf(base);
      return isTarget && !outOfScope.includes(path);
    };
    const heirs = program.contracts.filter(({ linearizedBaseContracts }) =>
      linearizedBaseContracts.some(isInScope),
    );
    const kept = new Set(heirs.map((heir) => program.fileOf(heir).path));
    return {
      ...unit,
      targets: unit.targets.filter((target) => kept.has(target) || !outOfScope.includes(target)),
    };
  });
  return { ...compilation, units };
}
