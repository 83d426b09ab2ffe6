import { locationOf } from '#functions/checks/analyzer/findings.ts';
import { Hierarchy, signatureOf } from '#functions/checks/analyzer/syntax/inheritance.ts';
import { Program } from '#functions/checks/analyzer/syntax/program.ts';
import type { Artifact } from '#functions/checks/solidity/artifact.ts';
import type { CompilationUnit } from '#functions/checks/solidity/compilation.ts';
import type { Location } from '#shared/domain/location.ts';
import { isToken, type Method, methods, methodsOf, signatures } from './standard.ts';

export interface Token {
  artifact: Artifact;
  /** Another token inherits from it. */
  isBase: boolean;
  /** The head of the function, if the client wrote it, or else of the contract. */
  locate(method: Method): Location;
}

/**
 * The tokens among the deployable contracts, the most derived first. Before 0.6 a base can't be marked abstract,
 * so one that has only part of the standard is taken for a building block.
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
  return found
    .map(({ artifact, hierarchy: { program, definition, entryPoints, variables } }) => ({
      artifact,
      isBase: found.some(({ hierarchy }) => hierarchy.bases.indexOf(definition) > 0),
      locate(method: Method) {
        const node =
          entryPoints.find((entry) => signatureOf(entry) === signatures[method]) ??
          variables.findLast(({ name }) => name === method);
        return locationOf(program, node && program.fileOf(node).isTarget ? node : definition);
      },
    }))
    .filter(({ artifact, isBase }) => !isBase || methodsOf(artifact).length === methods.length)
    .sort((a, b) => Number(a.isBase) - Number(b.isBase));
}
