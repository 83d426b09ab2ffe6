// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20} from "../contracts/interfaces/IERC20.sol";

/// @title Shares the vault's fees among its partners, by weights that never change.
contract FeeSplitter {
    IERC20 public immutable asset;
    uint256 public totalWeight;
    uint256 public totalClaimed;
    mapping(address => uint256) public weightOf;
    mapping(address => uint256) public claimedBy;

    event Claimed(address indexed partner, uint256 amount);

    constructor(IERC20 asset_, address[] memory partners, uint256[] memory weights) {
        require(partners.length == weights.length, "a weight for each partner");
        asset = asset_;
        for (uint256 i = 0; i < partners.length; i++) {
            weightOf[partners[i]] += weights[i];
            totalWeight += weights[i];
        }
    }

    function claimable(address partner) public view returns (uint256) {
        uint256 earned = asset.balanceOf(address(this)) + totalClaimed;
        return (earned * weightOf[partner]) / totalWeight - claimedBy[partner];
    }

    function claim() external {
        uint256 amount = claimable(msg.sender);
        claimedBy[msg.sender] += amount;
        totalClaimed += amount;
        emit Claimed(msg.sender, amount);
        require(asset.transfer(msg.sender, amount), "transfer failed");
    }
}
