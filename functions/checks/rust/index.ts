import { join, posix } from 'node:path';
import type { Check, CheckInput } from '#functions/checks/check.ts';
import { memo } from '#functions/checks/solidity/memo.ts';
import { targetsIn } from '#functions/checks/targets.ts';
import { causeOf, TimeLimitReached } from '#functions/checks/toolchain/process.ts';
import { withScratchFolder } from '#functions/checks/toolchain/scratch.ts';
import type { CheckOutput, CheckWarning, ToolFinding } from '#shared/domain/check-result.ts';
import { messageOf } from '#shared/domain/refusal.ts';
import { priorityOf } from '#shared/domain/severity.ts';
import { codeFolder, copySource, fetchDependencies, runCargo } from './cargo.ts';
import { type Diagnostic, diagnosticIn, findingsOf, isError } from './diagnostics.ts';
import { CONTRACT_LINTS, clippyRatings, compilerRatings, type Rating } from './lints.ts';
import { type Package, packagesOf } from './packages.ts';
import { findSandbox } from './sandbox.ts';
import { findToolchain, type Toolchain } from './toolchain.ts';

interface Command {
  name: 'clippy' | 'build';
  toolchain: Toolchain;
  ratings: Map<string, Rating>;
  /** What goes to the compiler, for this package. */
  flagsFor(crate: Package): string[];
}

/** Runs a Cargo command on each package. One that can't be built becomes a warning, unless none can. */
function withCargo(input: CheckInput, { name, toolchain, ratings, flagsFor }: Command): Promise<CheckOutput> {
  const { root, deadline, log } = input;
  const targets = new Set(targetsIn(['Rust'], input));
  const packages = packagesOf(root, [...targets]);
  if (packages.length === 0)
    throw new Error('No Rust file belongs to a package. The source needs its Cargo.toml');

  return withScratchFolder(async (work) => {
    const sandbox = await findSandbox(work, toolchain.sysroot, deadline);
    const build = { toolchain, sandbox, work, deadline, log };
    await copySource(root, work);
    const fetched = memo((workspace: string, { manifest }: Package) => {
      log(`Fetching the dependencies of ${posix.join(workspace, 'Cargo.toml')}`);
      return fetchDependencies(build, manifest);
    });

    async function analyse(crate: Package): Promise<CheckOutput> {
      const { manifest, workspace } = crate;
      const home = await fetched(workspace, crate);
      log(`Running cargo ${name} on ${manifest}, ${sandbox.description}`);
      const diagnostics: Diagnostic[] = [];
      const args = [
        name,
        '--manifest-path',
        join(codeFolder(work), manifest),
        '--message-format',
        'json',
        '--keep-going',
      ];
      const failure = await runCargo(build, home, [...args, ...flagsFor(crate)], (line) => {
        const diagnostic = diagnosticIn(line);
        if (diagnostic) diagnostics.push(diagnostic);
      }).catch((error: Error) => error);

      const pathOf = (file: string) => [posix.join(workspace, file)].find((path) => targets.has(path));
      const findings = findingsOf(diagnostics, { root, pathOf, ratings });
      if (!failure) return { findings };
      const error = diagnostics.find(isError) ?? diagnostics.find(({ level }) => level === 'error');
      const cause = error
        ? `It does not compile: ${error.message}`
        : causeOf(failure, 8).replaceAll(`${codeFolder(work)}/`, '');
      const isOwnFault =
        findingsOf(
          diagnostics.filter(({ level }) => level === 'error'),
          { root, pathOf, ratings },
        ).length > 0;
      if (!isOwnFault || failure instanceof TimeLimitReached) throw new Error(cause);
      return {
        findings,
        warnings: [{ file: manifest, reason: `${cause}. Later stages of the analysis did not run.` }],
      };
    }

    // A package is compiled again as another's dependency, and repeats its diagnostics.
    const findings = new Map<string, ToolFinding>();
    const warnings: CheckWarning[] = [];
    const failures: CheckWarning[] = [];
    for (const crate of packages) {
      try {
        if (Date.now() >= deadline) throw new Error('The check ran out of time');
        const output = await analyse(crate);
        for (const finding of output.findings) findings.set(finding.fingerprint, finding);
        warnings.push(...(output.warnings ?? []));
      } catch (error) {
        failures.push({ file: crate.manifest, reason: `Not analysed. ${messageOf(error)}` });
      }
    }
    if (failures.length === packages.length) throw new Error(`${failures[0]?.file}: ${failures[0]?.reason}`);
    return {
      findings: [...findings.values()].sort((a, b) => priorityOf(a.severity) - priorityOf(b.severity)),
      warnings: [...failures, ...warnings],
    };
  });
}

export const rustBuilder: Check = async (input) =>
  withCargo(input, {
    name: 'build',
    toolchain: await findToolchain('cargo'),
    ratings: compilerRatings,
    flagsFor: () => [],
  });

export const clippy: Check = async (input) => {
  const toolchain = await findToolchain('cargo-clippy');
  // A client's `allow` must hide no likely bug from their auditors, and their `deny` must not stop the analysis.
  const always = ['--cap-lints=warn', '--force-warn=clippy::correctness', '--force-warn=clippy::suspicious'];
  const forContracts = Object.keys(CONTRACT_LINTS).map((lint) => `--warn=${lint}`);
  const flagsFor = ({ isContract }: Package) => [
    '--',
    '--no-deps',
    ...always,
    ...(isContract ? forContracts : []),
  ];
  return withCargo(input, { name: 'clippy', toolchain, ratings: await clippyRatings(toolchain), flagsFor });
};
