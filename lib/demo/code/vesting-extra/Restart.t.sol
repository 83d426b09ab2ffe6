// SPDX-License-Identifier: UNLICENSED
pragma solidity ^0.8.20;

import "test/Fixture.sol";

contract ProofOfConcept is Fixture {
    function test_emptyGrantRestartsTheYear() public {
        vm.warp(block.timestamp + 365 days);
        require(vesting.vested(ALICE) == 12 ether, "Set-up: the grant has not vested");

        vm.prank(address(0xBAD));
        vesting.grant(ALICE);
        require(vesting.vested(ALICE) == 0, "the grant is still vested");
    }
}
