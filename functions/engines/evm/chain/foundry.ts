import { SET_UP_FAILED } from '#shared/domain/pocs/poc.ts';
import { baseName } from '#shared/domain/sources/location.ts';
import { formatAddress, hexOf, NO_BYTES } from './bytes.ts';
import { State } from './state.ts';
import type { Action } from './world.ts';

export interface Reproduction {
  /** What should hold, and doesn't. */
  title: string;
  setUp: Action[];
  /** Actions, and lines of Solidity, which may use `call`, `ask`, `load` and `require`. */
  test: (Action | string)[];
  /** The Solidity condition that should be true after them, and is not. */
  holds: string;
}

// It imports nothing, so that it also runs in a project without forge-std.
const PRELUDE = `interface Vm {
    function chainId(uint256) external;
    function deal(address, uint256) external;
    function etch(address, bytes calldata) external;
    function getCode(string calldata) external returns (bytes memory);
    function load(address, bytes32) external returns (bytes32);
    function mockFunction(address, address, bytes calldata) external;
    function prank(address, address) external;
    function roll(uint256) external;
    function store(address, bytes32, bytes32) external;
    function warp(uint256) external;
}`;

const HELPERS = `    function attempt(address from, address to, uint256 value, bytes memory data) internal returns (bool ok, bytes memory output) {
        vm.prank(from, from);
        (ok, output) = to.call{value: value}(data);
    }

    function call(address from, address to, uint256 value, bytes memory data) internal returns (bool ok) {
        (ok, ) = attempt(from, to, value, data);
    }

    function ask(address to, bytes memory data) internal returns (uint256) {
        (bool ok, bytes memory output) = to.call(data);
        require(ok, "${SET_UP_FAILED} a getter reverted");
        return abi.decode(output, (uint256));
    }

    function load(address account, uint256 slot, uint256 shift, uint256 bits) internal returns (uint256) {
        return (uint256(vm.load(account, bytes32(slot))) << (256 - shift - bits)) >> (256 - bits);
    }

    function create(address from, uint256 value, bytes memory code, bytes memory args) internal {
        bytes memory data = abi.encodePacked(code, args);
        address created;
        vm.prank(from, from);
        assembly { created := create(value, add(data, 32), mload(data)) }
        require(created != address(0), "${SET_UP_FAILED} a constructor reverted");
    }

    function copyCode(address from, address to) internal {
        uint256 size;
        assembly { size := extcodesize(from) }
        bytes memory code = new bytes(size);
        assembly { extcodecopy(from, add(code, 32), 0, size) }
        vm.etch(to, code);
    }`;

export const addressLiteral = (address: bigint) =>
  address < 2n ** 64n ? `address(0x${address.toString(16)})` : formatAddress(address);
export const bytesLiteral = (bytes: Uint8Array = NO_BYTES) => `hex"${hexOf(bytes)}"`;

/** Names and reasons come from the client's code, and must stay inside their string or comment. */
export const stringLiteral = (text: string) =>
  `"${[...Buffer.from(text)].map((byte) => (byte < 32 || byte > 126 || byte === 34 || byte === 92 ? `\\x${hexOf(Buffer.of(byte))}` : String.fromCharCode(byte))).join('')}"`;
export const comment = (text: string) => `// ${text.replace(/[^ -~]/g, ' ')}`;

/** A call as an expression that says whether it succeeded. */
export const callExpression = ({ from, to, value = 0n, data }: Extract<Action, { kind: 'call' }>) =>
  `call(${addressLiteral(from)}, ${addressLiteral(to)}, ${value}, ${bytesLiteral(data)})`;

function statementOf(action: Action): string {
  switch (action.kind) {
    case 'call':
      return `${callExpression(action)};`;
    case 'create': {
      const code = action.source
        ? `vm.getCode(${stringLiteral(baseName(action.source))})`
        : bytesLiteral(action.code);
      return `create(${addressLiteral(action.from)}, ${action.value ?? 0}, ${code}, ${bytesLiteral(action.args)});`;
    }
    case 'copy code':
      return `copyCode(${addressLiteral(action.from)}, ${addressLiteral(action.to)});`;
    case 'fund':
      return `vm.deal(${addressLiteral(action.address)}, ${action.value});`;
    case 'store':
      return `vm.store(${addressLiteral(action.address)}, bytes32(uint256(${action.slot})), bytes32(uint256(${action.value})));`;
    case 'wait':
      return `vm.warp(time += ${action.seconds}); vm.roll(height += ${(action.seconds + 11n) / 12n});`;
  }
}

const bodyOf = (items: (Action | string)[]) =>
  items
    .flatMap((item) =>
      typeof item === 'string' ? item : [...(item.note ? [comment(item.note)] : []), statementOf(item)],
    )
    .map((line) => `        ${line}`)
    .join('\n');

/** A proof of concept: a Foundry test that passes while the flaw is there. It builds the client's contracts from their source. */
export function foundryTest({ title, setUp, test, holds }: Reproduction): string {
  const { block } = new State();
  return `// SPDX-License-Identifier: UNLICENSED
pragma solidity >=0.6.2;

${comment(title)}
// Put this file in the project's test folder and run "forge test". It passes while the flaw is there.

${PRELUDE}

contract AssayTest {
    Vm constant vm = Vm(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D);
    uint256 time = ${block.timestamp};
    uint256 height = ${block.number};

    function test_counterexample() public {
${bodyOf([...test, `require(!(${holds}), "These calls no longer show the flaw");`])}
    }

    function setUp() public {
${bodyOf(['vm.chainId(1);', 'vm.warp(time);', 'vm.roll(height);', ...setUp])}
    }

${HELPERS}
}
`;
}
