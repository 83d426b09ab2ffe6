// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20} from "../contracts/interfaces/IERC20.sol";

/// @title Pays withdrawals in the order that they were asked for, as the vault frees assets.
contract WithdrawalQueue {
    struct Request {
        address receiver;
        uint96 readyAt;
        uint256 assets;
    }

    uint256 public constant DELAY = 2 days;

    IERC20 public immutable asset;
    address public immutable vault;
    Request[] public requests;
    uint256 public head;
    uint256 public owed;

    event Queued(uint256 indexed place, address indexed receiver, uint256 assets);
    event Paid(uint256 indexed place);

    constructor(IERC20 asset_, address vault_) {
        asset = asset_;
        vault = vault_;
    }

    function enqueue(address receiver, uint256 assets) external returns (uint256 place) {
        require(msg.sender == vault, "only the vault");
        place = requests.length;
        requests.push(Request(receiver, uint96(block.timestamp + DELAY), assets));
        owed += assets;
        emit Queued(place, receiver, assets);
    }

    function settle(uint256 most) external {
        uint256 available = asset.balanceOf(address(this));
        while (most > 0 && head < requests.length) {
            Request memory next = requests[head];
            if (next.readyAt > block.timestamp || next.assets > available) break;
            available -= next.assets;
            owed -= next.assets;
            most--;
            emit Paid(head++);
            require(asset.transfer(next.receiver, next.assets), "transfer failed");
        }
    }
}
