import { beforeAll, expect, test } from 'vitest';
import { tarGzOf } from '#test/support/archives.ts';
import { useAssay } from '#test/support/assay.ts';
import { refusal } from '#test/support/samples.ts';

const assay = useAssay();

const files = {
  'remappings.txt': 'tokens/=lib/vendor/v2/\n',
  'lib/vendor/v1/IToken.sol': 'interface IToken { function pay(address to) external; }',
  'lib/vendor/v2/IToken.sol': `interface IToken {
    function pay(address to) external;
    function pay(address to, uint amount) external;
    function peer() external returns (IToken);
}`,
  'lib/maths/src/Maths.sol': `library Maths {
    function twice(uint a) internal pure returns (uint) { return a * 2; }
}`,
  'src/Bases.sol': `import "./Vault.sol";\r
error Denied();\r
contract Root { function hook() internal virtual {} modifier guarded() { _; } }\r
contract Left is Root { function hook() internal virtual override {} }\r
contract Right is Root { uint total; }`,
  'src/Vault.sol': `import {IToken as Token} from "tokens/IToken.sol";
import "maths/Maths.sol";
import * as Bases from "./Bases.sol";
import "./Bases.sol";
abstract contract Vault is Left, Bases.Right {
    using Maths for uint;
    struct Account { Token token; uint total; }
    enum State { Open, Shut }
    mapping(address who => mapping(uint => Account) byId) public accounts;
    /* function commented() { */
    function run(address to, Account memory given) external guarded {
        { uint total = 1; total++; }
        total = given.total.twice();
        accounts[to][0].token.peer().pay(to, 1);
        Token(to).pay(to);
        super.hook();
        if (to == address(0)) revert Denied();
        State.Shut; msg.sender; Account({total: 1}); Token(to).pay({to: to, amount: 2});
    }
}`,
  'src/Broken.sol': `contract Broken {
    uint first
    function open(uint a) public { if (a > 1) { helper("}
    function helper() internal {}
contract Next { event Seen(); function() payable {} }`,
};

let sid;
beforeAll(async () => {
  ({ sid } = await assay.upload((await assay.createProject()).pid, tarGzOf(files)));
});

const outline = (file) => assay.auditor.get(`/api/code/outline/${sid}?file=${file}`);

/** The definitions of the name after the `^` in `context`. */
async function definitions(file, context) {
  const before = files[file]
    .slice(0, files[file].indexOf(context.replace('^', '')) + context.indexOf('^'))
    .split('\n');
  const query = `file=${file}&line=${before.length}&column=${before.at(-1).length + 1}`;
  return (await assay.auditor.get(`/api/code/definition/${sid}?${query}`)).map(
    ({ path, line }) => `${path}:${line}`,
  );
}

test.each([
  ['a remapped import', '"^tokens/', ['lib/vendor/v2/IToken.sol:1']],
  ['a renamed import', '^Token token', ['lib/vendor/v2/IToken.sol:1']],
  ['a library that Foundry finds by its folder', 'using ^Maths', ['lib/maths/src/Maths.sol:1']],
  ["a base through a file's alias", 'Bases.^Right', ['src/Bases.sol:5']],
  ['an inherited modifier', '^guarded', ['src/Bases.sol:3']],
  ['a local that shadows state', '^total++', ['src/Vault.sol:12']],
  ['state, once that local has ended', '^total = given', ['src/Bases.sol:5']],
  ['a parameter', '= ^given', ['src/Vault.sol:11']],
  ["a struct's member", 'given.^total', ['src/Vault.sol:7']],
  ['a function attached by using', '.^twice', ['lib/maths/src/Maths.sol:2']],
  ['an overload, through mappings, a struct and a call', '.^pay(to, 1)', ['lib/vendor/v2/IToken.sol:3']],
  ['an overload, through a conversion', '.^pay(to);', ['lib/vendor/v2/IToken.sol:2']],
  ['super, in the order of inheritance', 'super.^hook', ['src/Bases.sol:4', 'src/Bases.sol:3']],
  ['a named member, not the state of that name', '{^total: 1', ['src/Vault.sol:7']],
  ['a named argument', '^amount: 2', ['lib/vendor/v2/IToken.sol:3']],
  ["a file's error", 'revert ^Denied', ['src/Bases.sol:2']],
  ["an enum's value", 'State.^Shut', ['src/Vault.sol:8']],
  ['nothing for a built-in', 'msg.^sender', []],
  ['nothing for a comment', '^commented', []],
])('finds %s', async (_, context, expected) => {
  expect(await definitions('src/Vault.sol', context)).toEqual(expected);
});

test('outlines a file', async () => {
  const symbols = await outline('src/Vault.sol');
  expect(symbols.map(({ name }) => name).join(' ')).toBe(
    'Vault Account token total State Open Shut accounts run',
  );
  expect(symbols.at(-1)).toEqual({
    name: 'run',
    kind: 'function',
    container: 'Vault',
    signature: 'function run(address to, Account memory given) external guarded',
    path: 'src/Vault.sol',
    line: 11,
    column: 14,
    endLine: 19,
  });
  expect(await assay.auditor.send('GET', `/api/code/outline/${sid}?file=remappings.txt`)).toMatchObject(
    refusal(400, 'not Solidity'),
  );
});

test("finds its way in code that doesn't compile", async () => {
  const names = (await outline('src/Broken.sol')).map(({ container = '', name }) => `${container}.${name}`);
  expect(names).toEqual([
    '.Broken',
    'Broken.first',
    'Broken.open',
    'Broken.helper',
    '.Next',
    'Next.Seen',
    'Next.fallback',
  ]);
  expect(await definitions('src/Broken.sol', '^helper("')).toEqual(['src/Broken.sol:4']);
});
