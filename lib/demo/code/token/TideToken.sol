// SPDX-License-Identifier: MIT
pragma solidity ^0.8.17;

/// @notice Harbor's governance token. The guardian can halt transfers in an emergency.
contract TideToken {
    string public constant name = "Tide";
    string public constant symbol = "TIDE";
    uint8 public constant decimals = 18;
    uint256 public constant totalSupply = 100_000_000e18;

    address public immutable guardian = msg.sender;
    bool public halted;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor() {
        balanceOf[msg.sender] = totalSupply;
        emit Transfer(address(0), msg.sender, totalSupply);
    }

    function setHalted(bool value) external {
        require(msg.sender == guardian, "not the guardian");
        halted = value;
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _move(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        _move(from, to, amount);
        return true;
    }

    function _move(address from, address to, uint256 amount) private {
        require(!halted, "halted");
        uint256 fromBalance = balanceOf[from];
        uint256 toBalance = balanceOf[to];
        balanceOf[from] = fromBalance - amount;
        balanceOf[to] = toBalance + amount;
        emit Transfer(from, to, amount);
    }
}
