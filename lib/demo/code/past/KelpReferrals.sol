// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title Pays a tenth of each sale to whoever referred the buyer.
contract KelpReferrals {
    address payable public immutable treasury = payable(msg.sender);
    mapping(address => uint256) public commission;

    function buy(address referrer) external payable {
        uint256 cut = msg.value / 10;
        commission[referrer] += cut;
        treasury.transfer(msg.value - cut);
    }

    function collect() external {
        (bool ok, ) = msg.sender.call{value: commission[msg.sender]}("");
        require(ok, "not collected");
        commission[msg.sender] = 0;
    }
}
