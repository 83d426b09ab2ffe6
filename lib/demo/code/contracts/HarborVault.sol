// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20} from "./interfaces/IERC20.sol";

/// @title Pools one asset and issues shares of the pool.
contract HarborVault {
    uint256 public constant BASIS_POINTS = 10_000;

    IERC20 public immutable asset;
    address public owner;
    uint256 public exitFee;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;

    event Deposited(address indexed account, uint256 assets, uint256 shares);
    event Redeemed(address indexed account, uint256 assets, uint256 shares);

    modifier onlyOwner() {
        require(msg.sender == owner, "not the owner");
        _;
    }

    constructor(IERC20 asset_) {
        asset = asset_;
        owner = msg.sender;
    }

    function deposit(uint256 assets) external returns (uint256 shares) {
        uint256 pooled = asset.balanceOf(address(this));
        shares = totalShares == 0 ? assets : (assets * totalShares) / pooled;
        sharesOf[msg.sender] += shares;
        totalShares += shares;
        asset.transferFrom(msg.sender, address(this), assets);
        emit Deposited(msg.sender, assets, shares);
    }

    function redeem(uint256 shares) external returns (uint256 assets) {
        assets = (shares * asset.balanceOf(address(this))) / totalShares;
        assets -= (assets / BASIS_POINTS) * exitFee;
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        require(asset.transfer(msg.sender, assets), "transfer failed");
        emit Redeemed(msg.sender, assets, shares);
    }

    function setExitFee(uint256 fee) external onlyOwner {
        exitFee = fee;
    }

    function sweep(IERC20 token, address to) external onlyOwner {
        require(token.transfer(to, token.balanceOf(address(this))), "transfer failed");
    }
}
