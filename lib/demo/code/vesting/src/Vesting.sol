// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Managed} from "./Managed.sol";

/// @title Releases each grant evenly over a year.
contract Vesting is Managed {
    struct Grant {
        uint256 amount;
        uint256 claimed;
        uint256 start;
    }

    mapping(address => Grant) public grants;

    event Claimed(address indexed holder, uint256 amount);

    function grant(address holder) external payable {
        Grant storage held = grants[holder];
        held.amount += msg.value;
        held.start = block.timestamp;
    }

    function vested(address holder) public view returns (uint256) {
        Grant storage held = grants[holder];
        uint256 elapsed = block.timestamp - held.start;
        if (elapsed >= 365 days) return held.amount;
        return (held.amount * elapsed) / 365 days;
    }

    function claim() external {
        uint256 due = vested(msg.sender) - grants[msg.sender].claimed;
        grants[msg.sender].claimed += due;
        emit Claimed(msg.sender, due);
        payable(msg.sender).transfer(due);
    }

    function revoke(address holder, address payable to) external onlyManager {
        uint256 left = grants[holder].amount - grants[holder].claimed;
        delete grants[holder];
        to.transfer(left);
    }
}
