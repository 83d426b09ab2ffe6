// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Fixture} from "./Fixture.sol";

contract VestingTest is Fixture {
    function test_halfVestsInHalfAYear() public {
        vm.warp(block.timestamp + 365 days / 2);
        require(vesting.vested(ALICE) == 6 ether);
    }

    function test_treasuryRevokes() public {
        address payable treasury = payable(address(0x7EA5));
        vm.prank(treasury);
        vesting.revoke(ALICE, treasury);
        require(treasury.balance == 12 ether);
    }
}
