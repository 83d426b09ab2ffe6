import type { ContractDefinition } from 'solidity-ast';
import type { Artifact, Bytecode } from '#functions/engines/solidity/compile/artifact.ts';
import type { Compilation, CompilationUnit } from '#functions/engines/solidity/compile/compilation.ts';
import { Program } from '#functions/engines/solidity/model/program.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import type { AutotestRequest } from '#shared/domain/proofs/autotest.ts';
import type { CheckOutput, CheckWarning, ToolFinding } from '#shared/domain/tasks/check-result.ts';

/** A contract that could be deployed. */
export interface Subject {
  unit: CompilationUnit;
  program: Program;
  definition: ContractDefinition;
  /** Its artifact's. */
  id: string;
  file: string;
  /** Another of the client's contracts inherits it, and is tested in its place. */
  isBase: boolean;
}

export interface Results {
  findings: ToolFinding[];
  autotestRequests: AutotestRequest[];
  warnings: Omit<CheckWarning, 'file'>[];
}

export function subjectsIn({ units }: Compilation): Subject[] {
  return units.flatMap((unit) => {
    const program = new Program(unit);
    const whole = program.contracts.filter(
      (each) => each.contractKind === 'contract' && !each.abstract && each.fullyImplemented,
    );
    const bases = new Set(whole.flatMap((each) => each.linearizedBaseContracts.slice(1)));
    return whole.map((definition) => {
      const file = program.fileOf(definition).path;
      return {
        unit,
        program,
        definition,
        file,
        id: `${file}:${definition.name}`,
        isBase: bases.has(definition.id),
      };
    });
  });
}

/** The contract that `CONTRACT` names, or else all but the bases. */
export function chosen(subjects: Subject[], { CONTRACT }: Record<string, string>): Subject[] {
  const picked = subjects.filter(({ definition, isBase }) =>
    CONTRACT ? definition.name === CONTRACT : !isBase,
  );
  if (CONTRACT && picked.length === 0) throw new Error(`There is no deployable contract named "${CONTRACT}"`);
  return picked;
}

export interface Turn {
  artifact: Artifact;
  artifacts: Artifact[];
  deadline: number;
}

/**
 * Tests each subject in its share of the time. One that can't be tested becomes a warning; when none can,
 * this throws and says why.
 */
export async function testEach<Item extends Subject>(
  input: {
    bytecode(): Promise<Bytecode>;
    deadline: number;
    checkpoint(output: CheckOutput): void;
    log(line: string): void;
  },
  subjects: Item[],
  test: (subject: Item, turn: Turn) => Promise<Results>,
): Promise<CheckOutput> {
  const { artifacts, warnings: uncompiled } = await input.bytecode();
  const output = { findings: [], autotestRequests: [], warnings: [] } satisfies CheckOutput;
  const { findings, autotestRequests, warnings }: Required<Pick<CheckOutput, keyof typeof output>> = output;
  const failures: string[] = [];
  for (const [index, subject] of subjects.entries()) {
    const { file, definition } = subject;
    try {
      const artifact = artifacts.find(({ id, isTarget }) => isTarget && id === subject.id);
      if (!artifact)
        throw new Error(uncompiled.find((warning) => warning.file === file)?.reason ?? 'It has no bytecode');
      const left = input.deadline - Date.now();
      if (left <= 0) throw new Error('The time limit came first');
      // Most contracts need far less than their share, so each may take up to three.
      const deadline = Date.now() + left * Math.min(0.9, 3 / (subjects.length - index));
      const results = await test(subject, { artifact, artifacts, deadline });
      // Heirs of one base share its flaws.
      for (const found of results.findings)
        if (!findings.some(({ fingerprint }) => fingerprint === found.fingerprint)) findings.push(found);
      autotestRequests.push(...results.autotestRequests);
      warnings.push(...results.warnings.map((warning) => ({ file, ...warning })));
    } catch (error) {
      const reason = `${definition.name} was not tested. ${messageOf(error)}`;
      failures.push(reason);
      const isAlone = subjects.every((other) => other === subject || other.file !== file);
      warnings.push({ file, gap: isAlone ? 'whole' : 'part', reason });
    }
    input.checkpoint(output);
  }
  if (failures.length === subjects.length) throw new Error(failures.slice(0, 5).join('\n'));
  return output;
}

/** The output of a check that has no work to do. */
export const nothingToTest = (reason: string): CheckOutput => ({
  findings: [],
  autotestRequests: [],
  warnings: [{ reason }],
});
