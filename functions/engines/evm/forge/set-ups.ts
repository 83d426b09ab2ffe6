import { posix } from 'node:path';
import { directivesOf } from '#functions/engines/solidity/syntax/directives.ts';
import type { ClientSetUp } from '#shared/domain/pocs/skeleton.ts';
import { type ContractOutline, contractsOf, memberIn, testsOf } from './outline.ts';

/** Whether a file may hold a set-up, by its place in a project. */
export const mayHoldSetUp = (path: string) =>
  /(^|\/)(tests?|scripts?)\/.*\.sol$|\.[ts]\.sol$/.test(path) &&
  !/(^|\/)(lib|node_modules|dependencies)\/[^/]+\/.*\//.test(path);

const takesNothing = (signature: string) => /^function \w+ ?\( ?\)/.test(signature);

/** How a contract builds the system, if it does. */
export function kindOfSetUp(
  contracts: ContractOutline[],
  contract: ContractOutline,
): ClientSetUp['kind'] | undefined {
  const [setUp, run] = ['setUp', 'run'].map((name) => memberIn(contracts, contract, name)?.member);
  if (run && takesNothing(run.signature)) return 'script';
  return setUp && 'test';
}

interface Files {
  texts: Map<string, string>;
  /** The folder of the project that holds a path. */
  projectOf(path: string): string;
  /** The file of the code at fault. */
  near?: string;
}

/** The client's set-ups, best first: tests before scripts, those that name the code at fault, then those made for inheriting. */
export function setUpsIn({ texts, projectOf, near }: Files): ClientSetUp[] {
  const contracts = [...texts].flatMap(([path, text]) => contractsOf(path, text));
  const subject = near && `/${posix.basename(near)}`;
  const ranked = contracts.flatMap((contract) => {
    const { file: path, name } = contract;
    const kind = kindOfSetUp(contracts, contract);
    if (!kind) return [];
    const { imports, pragmas } = directivesOf(texts.get(path) ?? '');
    const faults = [
      kind === 'script',
      !imports.some((item) => subject && `/${item.path}`.endsWith(subject)),
      /fork/i.test(path),
      testsOf(contract).length > 0,
    ];
    const pragma = pragmas.find(({ range }) => range)?.text ?? 'solidity >=0.6.2';
    const hasSetUp = Boolean(memberIn(contracts, contract, 'setUp'));
    const returns = /\breturns ?\((.*)\)/.exec(
      memberIn(contracts, contract, 'run')?.member.signature ?? '',
    )?.[1];
    const setUp = {
      kind,
      hasSetUp,
      returns,
      contract: name,
      path,
      importPath: posix.relative(projectOf(path), path),
      pragma,
    };
    return { setUp, rank: `${faults.map(Number).join('')} ${path}` };
  });
  return ranked.sort((a, b) => a.rank.localeCompare(b.rank, 'en')).map(({ setUp }) => setUp);
}
