import { spellingOf } from './code.ts';
import { commonTo, textsOf } from './diff.ts';
import { pairUp } from './pairing.ts';
import { type File, gramsIn, type Member, once, overlapOf, wordsIn } from './structure.ts';

/** Kept below 1 by more than a tie, so that the very same code always beats a near copy. */
const NEARLY = 0.95;

const printOf = (texts: string[]) => ({ key: texts.join(' '), grams: gramsIn(texts), size: texts.length });
type Print = ReturnType<typeof printOf>;

const filePrint = once((file: File) => printOf(textsOf(wordsIn(file))));

/** Without its own name, so that renaming it changes nothing. */
const memberPrint = once((member: Member) =>
  printOf(textsOf(wordsIn(member)).map((text) => (text === member.name ? '§' : text))),
);

const likeness = (a: Print, b: Print) => (a.key === b.key ? 1 : NEARLY * overlapOf(a.grams, b.grams));

const spelledAlike = (a: string, b: string) => overlapOf(gramsIn([...a]), gramsIn([...b]));

/** How many names two paths share at their ends. */
function sharedTail(a: File, b: File): number {
  const [left, right] = [a, b].map(({ code }) => code.path.split('/').reverse());
  const differs = left?.findIndex((name, at) => name !== right?.[at]) ?? 0;
  return differs < 0 ? (left?.length ?? 0) : differs;
}

export function matchFiles(before: File[], after: File[]): void {
  const alike = (old: File, now: File) => likeness(filePrint(old), filePrint(now));
  const keysOf = ({ code }: File) => [code.path];
  pairUp(before, after, { keysOf, score: (old, now) => Number(alike(old, now) >= 0.3) });
  pairUp(before, after, {
    keysOf: (file) => [filePrint(file).key, file.code.path.split('/').at(-1) ?? '', ...filePrint(file).grams],
    score(old, now) {
      const [fit, tail] = [alike(old, now), sharedTail(old, now)];
      return fit < (tail > 0 ? 0.3 : 0.5) ? 0 : fit + (tail > 0 ? 0.1 + 0.02 * tail : 0);
    },
    hint: (old, now) => spelledAlike(old.code.path, now.code.path),
  });
  // What is left at its old path was rewritten.
  pairUp(before, after, { keysOf, score: () => 1 });
}

/** Without those that any file may have. */
const statementsIn = once(
  ({ statements }: File) =>
    new Set(
      statements.flatMap(({ key, words }) =>
        words.length < 3 || /^(pragma|import|use) /.test(key) ? [] : key,
      ),
    ),
);

const retainedIn = once((file: File) =>
  [...statementsIn(file)].filter((key) => file.partner && statementsIn(file.partner).has(key)),
);

/** Whether `other` is a new copy of a file that lives on. Code that left the file didn't move to its copy. */
export const isCopyOf = (file: File, other: File) =>
  !other.partner &&
  retainedIn(file).filter((key) => statementsIn(other).has(key)).length * 2 > retainedIn(file).length;

/** Shorter members look alike by chance, so in another file they count only under their own name. */
const MIN_WORDS_ABROAD = 25;

function fitElsewhere(old: Member, now: Member): number {
  const [sameName, sameFile] = [old.name === now.name, old.file.partner === now.file];
  const fit = likeness(memberPrint(old), memberPrint(now));
  const least = sameFile ? (sameName ? 0.4 : 0.55) : sameName ? 0.55 : 0.8;
  const isSlight = !sameFile && !sameName && memberPrint(old).size < MIN_WORDS_ABROAD;
  if (fit < least || isSlight || isCopyOf(old.file, now.file)) return 0;
  return fit + (sameName ? 0.25 : 0) + (sameFile ? 0.2 : 0) + (old.container === now.container ? 0.1 : 0);
}

function surroundings(old: Member, now: Member): number {
  const beside = (member: Member, step: number) =>
    member.file.members[member.file.members.indexOf(member) + step];
  const neighbours = [-1, 1].filter((step) => {
    const [left, right] = [beside(old, step), beside(now, step)];
    return left ? right && left.partner === right : !right;
  });
  return (
    spelledAlike(old.name, now.name) + spelledAlike(old.container, now.container) + 0.1 * neighbours.length
  );
}

/** The order of state variables is their layout in storage, so a change to it is one to read. */
function markReorderedVariables({ members, partner }: File): void {
  const variables = (all: Member[] = []) => all.filter((member) => member.isVariable && member.partner);
  const [before, after] = [variables(members), variables(partner?.members)];
  const spell = (member?: Member) => (member ? spellingOf(wordsIn(member)) : '');
  const inOrder = new Set(
    commonTo(
      before.map((member) => spell(member.partner)),
      after.map(spell),
    ).map(([at]) => at),
  );
  for (const member of before.filter((_, at) => !inOrder.has(at)))
    for (const statement of member.statements) statement.moved = true;
}

/** A member that keeps its name and place is itself, however it changed. The rest are known by their code. */
export function matchMembers(before: File[], after: File[]): void {
  for (const { members, partner } of before) {
    pairUp(members, partner?.members ?? [], {
      keysOf: ({ container, name }) => [`${container}.${name}`],
      score: (old, now) => 1 + likeness(memberPrint(old), memberPrint(now)),
      hint: surroundings,
    });
  }
  const membersOf = (files: File[]) => files.flatMap(({ members }) => members);
  pairUp(membersOf(before), membersOf(after), {
    keysOf: (member) => [member.name, memberPrint(member).key, ...memberPrint(member).grams],
    score: fitElsewhere,
    hint: surroundings,
  });
  before.forEach(markReorderedVariables);
}
