// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IToken {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @title Lends out one token, and shares the interest among its lenders.
contract CoveVault {
    uint256 public constant SCALE = 10_000;

    IToken public immutable token;
    uint256 public fee = 25;
    uint256 public supply;
    mapping(address => uint256) public units;

    event Joined(address indexed lender, uint256 amount, uint256 minted);
    event Left(address indexed lender, uint256 amount, uint256 burnt);

    constructor(IToken token_) {
        token = token_;
    }

    function join(uint256 amount) external returns (uint256 minted) {
        uint256 held = token.balanceOf(address(this));
        minted = supply == 0 ? amount : (amount * supply) / held;
        units[msg.sender] += minted;
        supply += minted;
        token.transferFrom(msg.sender, address(this), amount);
        emit Joined(msg.sender, amount, minted);
    }

    function exit(uint256 burnt) external returns (uint256 amount) {
        require(burnt > 0, "nothing to burn");
        amount = (burnt * token.balanceOf(address(this))) / supply;
        amount -= (amount / SCALE) * fee;
        units[msg.sender] -= burnt;
        supply -= burnt;
        require(token.transfer(msg.sender, amount), "not paid");
        emit Left(msg.sender, amount, burnt);
    }
}
