import { join, posix } from 'node:path';
import type { Check, CheckInput } from '#functions/checks/check.ts';
import { memo } from '#functions/engines/memo.ts';
import {
  type Build,
  codeFolder,
  complaintOf,
  copySource,
  fetchDependencies,
  filesCompiled,
  runCargo,
  workspaceOf,
} from '#functions/engines/rust/cargo.ts';
import { type Diagnostic, diagnosticIn, findingsOf } from '#functions/engines/rust/diagnostics.ts';
import {
  CONTRACT_LINTS,
  clippyRatings,
  compilerRatings,
  type Rating,
} from '#functions/engines/rust/lints.ts';
import { type Package, packagesOf } from '#functions/engines/rust/packages.ts';
import { findToolchain, type Toolchain } from '#functions/engines/rust/toolchain.ts';
import { targetsIn } from '#functions/engines/sources/targets.ts';
import { openSandbox } from '#functions/engines/toolchain/sandbox.ts';
import { withScratchFolder } from '#functions/engines/toolchain/scratch.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { priorityOf } from '#shared/domain/findings/severity.ts';
import type { CheckOutput, CheckWarning } from '#shared/domain/tasks/check-result.ts';

interface Command {
  name: 'clippy' | 'build';
  toolchain: Toolchain;
  ratings: Map<string, Rating>;
  /** What goes to the compiler, for this package. */
  flagsFor(crate: Package): string[];
}

/** A package whose dependencies are at hand. */
interface Prepared extends Package {
  workspace: string;
  home: string;
}

const NOT_BUILT = 'No `mod` includes it with the default features, so Cargo does not read it.';

const gapsIn = (files: string[], gap: CheckWarning['gap'], reason: string) =>
  files.map((file) => ({ file, gap, reason }));

/** Runs a Cargo command on each package. One that can't be built becomes a warning, unless none can. */
function withCargo(input: CheckInput, { name, toolchain, ratings, flagsFor }: Command): Promise<CheckOutput> {
  const { root, deadline, log } = input;
  const targets = new Set(targetsIn(['Rust'], input));
  const packages = packagesOf(root, [...targets]);
  if (packages.length === 0)
    throw new Error('No Rust file belongs to a package. The source needs its Cargo.toml');

  async function analyse(build: Build, crate: Prepared): Promise<CheckOutput> {
    const { manifest, workspace, home } = crate;
    if (Date.now() >= deadline) throw new Error('The check ran out of time');
    log(`Running cargo ${name} on ${manifest}, ${build.sandbox.description}`);
    const diagnostics: Diagnostic[] = [];
    const args = [
      name,
      '--keep-going',
      '--message-format=json',
      `--manifest-path=${join(codeFolder(build.work), manifest)}`,
    ];
    const failure = await runCargo(build, home, [...args, ...flagsFor(crate)], (line) => {
      const diagnostic = diagnosticIn(line);
      if (diagnostic) diagnostics.push(diagnostic);
    }).catch((error: Error) => error);

    const pathOf = (file: string) => [posix.join(workspace, '..', file)].find((path) => targets.has(path));
    const source = { root, pathOf, ratings };
    const findings = findingsOf(diagnostics, source);
    if (!failure) {
      const compiled = new Set(await filesCompiled(build, home, workspace));
      const unread = crate.files.filter((file) => !compiled.has(file));
      return { findings, warnings: gapsIn(unread, 'whole', NOT_BUILT) };
    }
    const errors = diagnostics.filter(({ level }) => level === 'error');
    const cause = errors[0] ? `It does not compile: ${errors[0].message}` : complaintOf(build, failure);
    // An error in the client's own code is a result. Any other means that nothing was analysed.
    if (findingsOf(errors, source).length === 0) throw new Error(cause);
    return {
      findings,
      warnings: gapsIn(crate.files, 'part', `${cause}. Later stages of the analysis did not run.`),
    };
  }

  const failures: CheckWarning[] = [];
  async function onEach<Crate extends Package, Result>(
    crates: Crate[],
    step: (crate: Crate) => Promise<Result>,
  ) {
    const results: Result[] = [];
    for (const crate of crates) {
      try {
        results.push(await step(crate));
      } catch (error) {
        failures.push(...gapsIn(crate.files, 'whole', `${crate.manifest}: ${messageOf(error)}`));
      }
    }
    return results;
  }

  return withScratchFolder(async (work) => {
    const sandbox = await openSandbox({ work, tools: [toolchain.sysroot], deadline, log });
    const build = { toolchain, sandbox, work, deadline, log };
    await copySource(root, work);
    // All fetching comes first: a build script could leave settings that a later fetch would obey.
    const homeOf = memo((workspace: string) => fetchDependencies(build, workspace));
    const prepared = await onEach(packages, async (crate): Promise<Prepared> => {
      const workspace = await workspaceOf(build, crate.manifest);
      return { ...crate, workspace, home: await homeOf(workspace) };
    });
    const outputs = await onEach(prepared, (crate) => analyse(build, crate));
    if (outputs.length === 0) throw new Error(failures[0]?.reason);
    const packaged = new Set(packages.flatMap(({ files }) => files));
    const strays = [...targets].filter((file) => !packaged.has(file));
    failures.push(...gapsIn(strays, 'whole', 'It belongs to no package, so Cargo does not read it.'));

    // A package that is another's dependency repeats its diagnostics there.
    const distinct = new Map(
      outputs.flatMap(({ findings }) => findings).map((finding) => [finding.fingerprint, finding]),
    );
    return {
      findings: [...distinct.values()].sort((a, b) => priorityOf(a.severity) - priorityOf(b.severity)),
      warnings: [...failures, ...outputs.flatMap(({ warnings = [] }) => warnings)],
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
