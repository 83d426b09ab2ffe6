// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title Holds a buyer's payment until the work is accepted.
contract DealEscrow {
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

    function setArbiter(address next) external {
        require(msg.sender == arbiter, "not the arbiter");
        arbiter = next;
    }

    /// @notice The payment is the value sent.
    function open(address seller, uint256 deadline) external payable {
        deals.push(
            Deal(msg.sender, seller, msg.value, deadline)
        );
    }

    function release(uint256 id) external {
        Deal storage deal = deals[id];
        require(msg.sender == deal.buyer, "not the buyer");
        uint256 amount = deal.amount;
        deal.amount = 0;
        (bool sent, ) = deal.seller.call{value: amount}("");
        require(sent, "payment failed");
    }

    function refund(uint256 id) external {
        Deal storage deal = deals[id];
        require(block.timestamp > deal.deadline, "too early");
        payable(deal.buyer).transfer(deal.amount);
    }
}
