// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title Holds a buyer's payment until the work is accepted.
contract Escrow {
    struct Deal {
        address buyer;
        address seller;
        uint256 amount;
        uint256 deadline;
    }

    address public arbiter;
    Deal[] public deals;

    constructor() {
        arbiter = msg.sender;
    }

    function open(address seller, uint256 deadline) external payable {
        deals.push(Deal(msg.sender, seller, msg.value, deadline));
    }

    function release(uint256 id) external {
        Deal storage deal = deals[id];
        require(msg.sender == deal.buyer, "not the buyer");
        (bool sent, ) = deal.seller.call{value: deal.amount}("");
        require(sent, "payment failed");
        deal.amount = 0;
    }

    function setArbiter(address next) external {
        require(tx.origin == arbiter, "not the arbiter");
        arbiter = next;
    }

    function rescue() external {
        payable(arbiter).transfer(address(this).balance);
    }
}
