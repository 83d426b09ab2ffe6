const lockbox = `// SPDX-License-Identifier: MIT
pragma solidity 0.8.17;

import {Owned} from "./access/Owned.sol";

/// Holds ether for its depositors, less a fee.
contract Lockbox is Owned {
    mapping(address => uint256) public balances;
    uint256 public feeBps;

    function deposit() external payable {
        balances[msg.sender] += msg.value - (msg.value * feeBps) / 10_000;
    }

    function withdraw() external {
        (bool sent, ) = msg.sender.call{value: balances[msg.sender]}("");
        require(sent, "not sent");
        balances[msg.sender] = 0;
    }

    function setFee(uint256 bps) external onlyOwner {
        feeBps = bps;
    }
}
`;

const owned = `// SPDX-License-Identifier: MIT
pragma solidity 0.8.17;

abstract contract Owned {
    address public immutable owner = msg.sender;

    modifier onlyOwner() {
        require(tx.origin == owner, "not the owner");
        _;
    }
}
`;

const lockboxTest = `// SPDX-License-Identifier: MIT
pragma solidity 0.8.17;

import {Lockbox} from "../src/Lockbox.sol";

contract LockboxTest {
    Lockbox private immutable box = new Lockbox();
}
`;

/** A client's repository, with a reentrancy in `withdraw` and a `tx.origin` check for the checks to find. */
export const lockboxFiles = {
  'lockbox/foundry.toml': '[profile.default]\nsrc = "src"\n',
  'lockbox/README.md': '# Lockbox\n',
  'lockbox/src/Lockbox.sol': lockbox,
  'lockbox/src/access/Owned.sol': owned,
  'lockbox/test/Lockbox.t.sol': lockboxTest,
};

/** The number of the line of Lockbox.sol that holds `code`. */
export const lineOf = (code: string) => lockbox.split('\n').findIndex((line) => line.includes(code)) + 1;
