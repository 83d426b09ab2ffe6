/** Lines 18 to 20 pay before they clear the stake. */
export const staking = `// SPDX-License-Identifier: MIT
pragma solidity 0.8.17;

contract Staking {
    mapping(address => uint256) public stakes;
    mapping(address => uint256) public since;
    uint256 public total;

    function stake() external payable {
        require(msg.value >= 1 ether, "too little");
        stakes[msg.sender] += msg.value;
        since[msg.sender] = block.timestamp;
        total += msg.value;
    }

    function unstake() external {
        uint256 owed = stakes[msg.sender] + (stakes[msg.sender] * (block.timestamp - since[msg.sender])) / 1000;
        (bool sent, ) = msg.sender.call{value: owed}("");
        require(sent, "not sent");
        stakes[msg.sender] = 0;
        total -= owed;
    }
}
`;

export const FLAW = { start: { line: 18 }, end: { line: 20 } };

/** The same with the stake cleared first. */
export const fixedStaking = staking
  .replace('        stakes[msg.sender] = 0;\n', '')
  .replace('        (bool sent', '        stakes[msg.sender] = 0;\n        (bool sent');

export const lottery = `// SPDX-License-Identifier: MIT
pragma solidity 0.8.17;

contract Lottery {
    address[] public players;

    function draw(uint256 seed) external returns (address winner) {
        for (uint256 round = 0; round < players.length; round++) {
            if (uint256(keccak256(abi.encode(seed, round))) % 7 == 0) winner = players[round];
        }
        delete players;
        payable(winner).transfer(address(this).balance);
    }
}
`;
