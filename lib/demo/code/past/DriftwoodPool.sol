// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface ICoin {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract DriftwoodPool {
    ICoin public immutable coin;
    uint256 public issued;
    mapping(address => uint256) public stakeOf;

    event Entered(address indexed staker, uint256 coins, uint256 stake);

    constructor(ICoin coin_) {
        coin = coin_;
    }

    function enter(uint256 coins) external returns (uint256 stake) {
        uint256 reserve = coin.balanceOf(address(this));
        stake = issued == 0 ? coins : (coins * issued) / reserve;
        stakeOf[msg.sender] += stake;
        issued += stake;
        require(coin.transferFrom(msg.sender, address(this), coins), "not received");
        emit Entered(msg.sender, coins, stake);
    }

    function leave() external {
        uint256 coins = (stakeOf[msg.sender] * coin.balanceOf(address(this))) / issued;
        issued -= stakeOf[msg.sender];
        delete stakeOf[msg.sender];
        require(coin.transfer(msg.sender, coins), "not paid");
    }
}
