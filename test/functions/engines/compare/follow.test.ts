import { expect, test } from 'vitest';
import { compare } from '#functions/engines/compare/comparison.ts';
import { follow } from '#functions/engines/compare/follow.ts';
import { diffAt, unclaimedChanges } from '#functions/engines/compare/views.ts';

const filesOf = (files, name = 'A.sol') =>
  Object.entries(typeof files === 'string' ? { [name]: files } : files).map(([path, text]) => ({
    path,
    text,
  }));
const unmarked = (files) => files.map(({ path, text }) => ({ path, text: text.replaceAll('»', '') }));

/** The lines that hold a ». */
function placeIn(files) {
  const file = files.find(({ text }) => text.includes('»'));
  const marks = file?.text.split(/\r?\n/).map((line) => line.includes('»'));
  return file && { path: file.path, start: marks.indexOf(true) + 1, end: marks.lastIndexOf(true) + 1 };
}

const contract = (...members) => `contract A {\n${members.join('\n')}\n}`;
const fn = (name, ...body) => `function ${name}(uint256 x) public {\n${body.join('\n')}\n}`;
const f = (...body) => contract(fn('f', ...body));
const [PAY, CLEAR, LOG] = [
  'token.transfer(msg.sender, owed[x]);',
  'owed[x] = 0;',
  'emit Paid(x, block.number);',
];

// biome-ignore format: a table
test.each([
  ['re-wrapped, requoted and commented', 'untouched', f(`»require(x > 1, "it's low");`), f('// Why', '»require(', 'x > 1, /* ! */', `'it\\'s low'`, '»);').replaceAll('\n', '\r\n')],
  ['given idle parentheses', 'untouched', f('»y = a * b / c;'), f('»y = (a * b) / c;')],
  ['regrouped', 'changed', f('»y = a * b / c;'), f('»y = a * (b / c);')],
  ['with another space in a string', 'changed', f('»g("a b");'), f('»g("a  b");')],
  ['commented out', 'gone', f(CLEAR, `»${PAY}`), f(CLEAR, `// ${PAY}`)],
  ['with a statement inserted inside', 'changed', f(`»${PAY}`, `»${LOG}`), f(`»${PAY}`, CLEAR, `»${LOG}`)],
  ['with a statement added to its line', 'changed', f(`»${PAY}`), f(`»${PAY} ${CLEAR}`)],
  ['put under a condition', 'changed', f(`»${PAY}`), f(`»if (x > 0) ${PAY}`)],
  ['swapped within itself', 'changed', f(`»${PAY}`, `»${CLEAR}`), f(`»${CLEAR}`, `»${PAY}`)],
  ['swapped with a neighbour', 'untouched', f(`»${PAY}`, CLEAR), f(CLEAR, `»${PAY}`)],
  ['whose block has grown', 'changed', f('»if (x > 0) {', PAY, '»}', LOG), f('»if (x > 0) {', PAY, LOG, '»}')],
  ['that is one argument, with another added', 'untouched', f('g(', '»a + 1,', 'b', ');'), f('g(', 'z,', '»a + 1,', 'b', ');')],
  ['that is one argument, extended', 'changed', f('g(', 'a,', '»b > 1', ');'), f('g(', 'a,', '»b > 1 && c', ');')],
  ['edited, while its twin is not', 'changed', f(`»${PAY}`, PAY), f('»token.transfer(to, owed[x]);', PAY)],
  ['of which one twin is left', 'unsure', f(`»${PAY}`, PAY), f(PAY)],
  ['that held three twins, of which two are left', 'changed', f(`»${PAY}`, PAY, `»${PAY}`), f(`»${PAY}`, `»${PAY}`)],
  ['removed, while another function has it', 'gone', contract(fn('f', `»${PAY}`, LOG), fn('g', PAY)), contract(fn('f', LOG), fn('g', PAY))],
  ['edited, while a new copy is not', 'changed', f(`»${CLEAR}`, LOG), contract(fn('g', CLEAR, LOG), fn('f', '»owed[x] = 1;', LOG))],
  ['removed, while a new copy keeps it', 'gone', f(`»${PAY}`, LOG), contract(fn('g', PAY, LOG), fn('f', LOG))],
  ['extracted into a helper', 'untouched', f(`»${PAY}`, LOG), contract(fn('f', '_pay(x);', LOG), fn('_pay', `»${PAY}`))],
  ['in a function that became two', 'unsure', f(`»${PAY}`, LOG), contract(fn('g', PAY, LOG), fn('h', PAY, LOG))],
  ['in a file that became two', 'unsure', f(`»${PAY}`), { 'B.sol': f(PAY), 'C.sol': f(PAY) }],
  ['in one of two equal files that both moved', 'untouched', { 'a/A.sol': f(PAY), 'b/A.sol': f(`»${PAY}`) }, { 'src/a/A.sol': f(PAY), 'src/b/A.sol': f(`»${PAY}`) }],
  ['in a deleted file whose twin stays', 'gone', { 'A.sol': f(`»${PAY}`), 'B.sol': f(PAY) }, { 'B.sol': `\n${f(PAY)}` }],
  ['that is a comment', 'untouched', f('»// TODO: check', PAY), f(CLEAR, '»// TODO: check', PAY)],
  ['in assembly, below a removed line', 'untouched', f('assembly {', 'mstore(0, x)', '»mstore(32, x)', '}'), f('assembly {', '»mstore(32, x)', '}')],
  ['in Rust, moved and re-wrapped', 'untouched', { 'a.rs': 'fn a() { one(); }\nfn b() {\n»pay(x, y);\n}' }, { 'b.rs': 'fn b() {\n»pay(\nx,\ny,\n»);\n}\nfn a() { one(); }' }],
  ['without its empty slot', 'changed', f('»(a, ) = g();'), f('»(a) = g();')],
  ['in Vyper, no longer a tuple', 'changed', { 'a.vy': 'def f():\n  »x = (a,)' }, { 'a.vy': 'def f():\n  »x = (a)' }],
  ['in Rust, with trailing commas', 'untouched', { 'a.rs': 'fn a() {\n»t = (g(x), h!(y));\n}' }, { 'a.rs': 'fn a() {\n»t = (g(x,), h!(y,),);\n}' }],
  ['in Rust, a string for a character', 'changed', { 'a.rs': "fn a() {\n»g('x');\n}" }, { 'a.rs': 'fn a() {\n»g("x");\n}' }],
  ['in Vyper, indented otherwise', 'untouched', { 'a.vy': 'def f():\n  if x:\n    »pay(x)' }, { 'a.vy': '\ndef f():\n\tif x:\n\t\t»pay(x)' }],
  ['in Vyper, taken out of its block', 'changed', { 'a.vy': 'def f():\n  if x:\n    a()\n    »pay(x)' }, { 'a.vy': 'def f():\n  if x:\n    a()\n  »pay(x)' }],
])('code %s is %s', (_, change, from, to) => {
  const [before, after] = [filesOf(from), filesOf(to)];
  const followed = follow(compare(unmarked(before), unmarked(after)), placeIn(before));
  expect([followed.change, followed.place]).toEqual([change, placeIn(after)]);
});

test('moving a function is no new code, but reordering statements or state variables is', () => {
  const changes = (from, to) =>
    unclaimedChanges(compare(filesOf(from), filesOf(to)), { before: [], after: [] });
  expect(changes(contract(fn('f', PAY), fn('g', LOG)), contract(fn('g', LOG), fn('f', PAY)))).toEqual([]);
  expect(changes(f(PAY, CLEAR), f(CLEAR, PAY))).toMatchObject([{ added: 1, removed: 1 }]);
  expect(changes(contract('uint a;', 'uint b;'), contract('uint b;', 'uint a;'))).toMatchObject([
    { added: 1 },
  ]);
});

test('the diff of a long range shows a change at its end', () => {
  const body = Array.from({ length: 400 }, (_, at) => `total += ${at};`);
  const comparison = compare(filesOf(f(...body, CLEAR)), filesOf(f(...body, 'owed[x] = 1;')));
  const place = { path: 'A.sol', start: 1, end: 405 };
  const shown = diffAt(comparison, place, place).hunks.flat();
  expect(shown.flatMap(({ after }) => (after.changed ? after.text : []))).toEqual(['owed[x] = 1;']);
});
