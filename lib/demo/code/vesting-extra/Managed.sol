// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

abstract contract Managed {
    address public manager = msg.sender;

    modifier onlyManager() {
        require(msg.sender == manager, "not the manager");
        _;
    }
}
