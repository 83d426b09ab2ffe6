// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract SaltmarshFarm {
    mapping(address => uint256) public earned;

    function reward(address farmer) external payable {
        earned[farmer] += msg.value;
    }

    function harvest() external {
        (bool paid, ) = msg.sender.call{value: earned[msg.sender]}("");
        require(paid, "harvest failed");
        earned[msg.sender] = 0;
    }
}
