// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Vesting} from "../src/Vesting.sol";

interface Vm {
    function prank(address sender) external;
    function warp(uint256 timestamp) external;
}

abstract contract Fixture {
    Vm constant vm = Vm(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D);
    address constant ALICE = address(0xA11CE);
    Vesting vesting;

    function setUp() public {
        vesting = new Vesting();
        vesting.grant{value: 12 ether}(ALICE);
    }
}
