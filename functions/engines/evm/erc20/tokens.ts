import type { Artifact } from '#functions/engines/solidity/compile/artifact.ts';
import type { CompilationUnit } from '#functions/engines/solidity/compile/compilation.ts';
import { locationOf } from '#functions/engines/solidity/findings.ts';
import { Hierarchy, signatureOf } from '#functions/engines/solidity/model/inheritance.ts';
import { Program } from '#functions/engines/solidity/model/program.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import { isToken, type Method, methods, methodsOf, signatures } from './standard.ts';

export interface Token {
  artifact: Artifact;
  /** Another token inherits from it. */
  isBase: boolean;
  /** The head of the function, if the client wrote it, or else of the contract. */
  locate(method: Method): Location;
}

/** Whether bytecode is worth generating: some contract has two of the standard's names. */
export function mayHaveToken(unit: CompilationUnit): boolean {
  const program = new Program(unit);
  return program.contracts.some((definition) => {
    if (definition.contractKind !== 'contract') return false;
    const { entryPoints, variables } = new Hierarchy(program, definition);
    const names = [...entryPoints, ...variables].map(({ name }) => name);
    return methods.filter((method) => names.includes(method)).length >= 2;
  });
}

/**
 * The tokens among the deployable contracts, the most derived first. Before 0.6 a base can't be marked abstract,
 * so one that has only part of the standard is taken for a building block, and one whose `transfer` is empty for
 * an interface.
 */
export function tokensIn(units: CompilationUnit[], artifacts: Artifact[]): Token[] {
  const candidates = artifacts.filter(
    (artifact) => artifact.isTarget && !artifact.isLibrary && isToken(artifact),
  );
  const found = units.flatMap((unit, index) => {
    const own = candidates.filter((artifact) => artifact.unit === index);
    const program = own.length > 0 ? new Program(unit) : undefined;
    return own.flatMap((artifact) => {
      const definition = program?.contracts.find(
        (contract) => contract.name === artifact.name && program.fileOf(contract).path === artifact.file,
      );
      return program && definition ? { artifact, hierarchy: new Hierarchy(program, definition) } : [];
    });
  });
  const isInherited = ({ definition }: Hierarchy) =>
    found.some(({ hierarchy }) => hierarchy.bases.indexOf(definition) > 0);
  const isStub = ({ entryPoints }: Hierarchy) =>
    entryPoints.some(
      (entry) => signatureOf(entry) === signatures.transfer && entry.body?.statements?.length === 0,
    );
  return found
    .filter(
      ({ artifact, hierarchy }) =>
        !isInherited(hierarchy) || (methodsOf(artifact).length === methods.length && !isStub(hierarchy)),
    )
    .map(({ artifact, hierarchy }) => ({
      artifact,
      isBase: isInherited(hierarchy),
      locate(method: Method) {
        const { program, definition, entryPoints, variables } = hierarchy;
        const node =
          entryPoints.find((entry) => signatureOf(entry) === signatures[method]) ??
          variables.findLast(({ name }) => name === method);
        return locationOf(program, node && program.fileOf(node).isTarget ? node : definition);
      },
    }))
    .sort((a, b) => Number(a.isBase) - Number(b.isBase));
}
