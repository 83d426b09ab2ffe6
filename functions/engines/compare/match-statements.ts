import { groupBy, sumOf } from '#shared/domain/common/figures.ts';
import { align, likeness } from './align.ts';
import { isCopyOf } from './match-members.ts';
import { isFree, join, pairUp } from './pairing.ts';
import { type File, type Member, once, type Statement, wordsIn } from './structure.ts';

const byKey = (statements: Statement[]) => groupBy(statements, ({ key }) => key);
const isKept = ({ key, partner }: Statement) => partner?.key === key;
const isEdited = (one: Statement) => one.partner !== undefined && likeness(one, one.partner) >= 0.5;
const sizeOf = (statements: Statement[]) => sumOf(statements, ({ words }) => words.length);

/** A statement that is repeated this often can't be told from its twins by its text. */
const MAX_TWINS = 50;

type Verdict = 'moved' | 'maybe' | 'no';

/** Finds runs of `before` that stand word for word among `after`. Of two equally long, neither is taken. */
function findMoves(
  before: Statement[],
  after: Statement[],
  judge: (run: Statement[], to: Statement) => Verdict,
) {
  const [loose, twins] = [new Set([...before, ...after]), byKey(after)];
  const onward = ({ member, index }: Statement, steps: number) => member.file.statements[index + steps];
  function runFrom(old: Statement, now: Statement): Statement[] {
    const run: Statement[] = [];
    for (;;) {
      const [left, right] = [onward(old, run.length), onward(now, run.length)];
      if (!left || !right || left.key !== right.key || !loose.has(left) || !loose.has(right)) return run;
      run.push(left);
    }
  }
  for (const old of before) {
    if (old.key === '}' || old.rivals || !loose.has(old)) continue;
    const found = (twins.get(old.key) ?? [])
      .slice(0, MAX_TWINS)
      .map((now) => ({ now, run: runFrom(old, now) }))
      .map(({ now, run }) => ({ now, run, verdict: run.length > 0 ? judge(run, now) : 'no' }))
      .filter(({ verdict }) => verdict !== 'no');
    const longest = found.filter(({ run }) => found.every((other) => other.run.length <= run.length));
    longest[0]?.run.forEach((statement, at) => {
      const targets = longest.flatMap(({ now }) => onward(now, at) ?? []);
      const [target] = targets;
      if (!target || targets.length > 1 || longest[0]?.verdict === 'maybe') statement.rivals = targets;
      else {
        join(statement, target);
        statement.moved = true;
        loose.delete(statement);
        loose.delete(target);
      }
    });
  }
}

/** Where twins have become more or fewer, and reading backwards pairs them otherwise, the choice was arbitrary. */
function doubtTwins(before: Statement[], after: Statement[]): void {
  const [was, is] = [byKey(before), byKey(after)];
  const twins = before.filter(
    ({ key }) => key !== '}' && is.has(key) && is.get(key)?.length !== was.get(key)?.length,
  );
  if (twins.length === 0) return;
  const backwards = align(before.toReversed(), after.toReversed());
  for (const old of twins) {
    const choices = [old.partner, backwards.get(old)];
    const same = choices.filter((now): now is Statement => now?.key === old.key);
    if (choices[0] !== choices[1] && same.length > 0) old.rivals = same;
  }
}

function matchWithin({ statements: before }: Member, { statements: after }: Member): void {
  for (const [old, now] of align(before, after)) join(old, now);
  doubtTwins(before, after);
  const [left, right] = [before, after].map((all) => all.filter((one) => one.key === '}' || !isKept(one)));
  if (!left || !right) return;
  const [leaving, arriving] = [byKey(left), byKey(right)];
  // An edit in place is likelier than a move, unless what took the place has moved too.
  const staysPut = (one: Statement, wanted: typeof leaving) =>
    isEdited(one) && !wanted.has(one.partner?.key ?? '');
  findMoves(left, right, ([first, ...more], to) =>
    first && more.length === 0 && (staysPut(first, leaving) || staysPut(to, arriving)) ? 'no' : 'moved',
  );
  const strays = left.filter((one) => isFree(one) && one.key !== '}');
  pairUp(strays, right, {
    keysOf: ({ words }) => new Set(words.map(({ text }) => text)),
    score: (old, now) => (old.key !== now.key && likeness(old, now) >= 0.6 ? likeness(old, now) : 0),
  });
}

const namesIn = once((member: Member) => new Set(wordsIn(member).map(({ text }) => text)));
const keysIn = once((member: Member) => new Set(member.statements.map(({ key }) => key)));
const homesOf = once(
  ({ partner, members }: File) => new Set([partner, ...members.map((one) => one.partner?.file)]),
);

/** Between functions, short statements recur by chance, and a new copy of a function is no move. */
function judgeMove(run: Statement[], { member: to }: Statement): Verdict {
  const from = run[0]?.member;
  if (!from || from.partner === to || isCopyOf(from.file, to.file)) return 'no';
  const isNear = homesOf(from.file).has(to.file);
  if (!from.name) return isNear && !to.name ? 'moved' : 'no';
  const kept = from.statements.slice(1).filter((one) => isKept(one) && !one.moved && one.words.length > 3);
  if (!to.partner && kept.filter(({ key }) => keysIn(to).has(key)).length * 2 > kept.length) return 'no';
  if (from.partner && namesIn(from.partner).has(to.name)) return 'moved';
  const size = sizeOf(run);
  if (size < (isNear ? 6 : 16)) return 'no';
  // With nothing left behind to compare, a new function that isn't called could be either.
  if (from.partner && !to.partner && kept.length === 0) return 'maybe';
  return size >= 8 && (run.length > 1 || (from.partner && isNear)) ? 'moved' : 'maybe';
}

function doubtWhole({ statements }: Member, rivals: Member[]): void {
  const choices = rivals.map((rival) => align(statements, rival.statements));
  for (const old of statements) old.rivals = choices.flatMap((choice) => choice.get(old) ?? []);
}

/** All closing braces look alike, so each goes where the head of its block went. */
function matchClosers(statements: Statement[]): void {
  for (const { closer, partner } of statements) {
    if (closer?.partner) closer.partner.partner = undefined;
    if (closer) closer.partner = undefined;
    if (closer && partner?.closer) join(closer, partner.closer);
  }
}

/** Gives each statement its counterpart, in files and members that are paired already. */
export function matchStatements(before: File[], after: File[]): void {
  for (const file of before) {
    if (file.partner) join(file.rest, file.partner.rest);
    file.rest.rivals = file.rivals?.map(({ rest }) => rest);
    for (const member of [file.rest, ...file.members]) {
      if (member.partner) matchWithin(member, member.partner);
      else if (member.rivals) doubtWhole(member, member.rivals);
    }
  }
  const loose = (files: File[]) =>
    files.flatMap(({ statements }) => statements.filter((one) => !isEdited(one)));
  findMoves(loose(before), loose(after), judgeMove);
  for (const { statements } of before) matchClosers(statements);
}
