// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title Pays ether rewards that a distributor has allotted.
contract RewardPool {
    address public distributor = msg.sender;
    mapping(address => uint256) public owed;

    function allot(address account) external payable {
        require(tx.origin == distributor, "not the distributor");
        owed[account] += msg.value;
    }

    function claim() external {
        (bool sent, ) = msg.sender.call{value: owed[msg.sender]}("");
        require(sent, "payment failed");
        owed[msg.sender] = 0;
    }
}
