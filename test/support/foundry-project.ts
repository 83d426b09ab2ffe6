/** The few cheatcodes that the tests use. forge-std has no package from its makers. */
export const cheats = `pragma solidity ^0.8.0;
interface Vm {
    function createSelectFork(string calldata) external returns (uint256);
    function deal(address, uint256) external;
    function envString(string calldata) external returns (string memory);
    function ffi(string[] calldata) external returns (bytes memory);
    function prank(address) external;
    function readFile(string calldata) external returns (string memory);
    function rpc(string calldata, string calldata, string calldata) external returns (bytes memory);
    function writeFile(string calldata, string calldata) external;
}
abstract contract Test {
    Vm constant vm = Vm(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D);
    function say(string memory text) internal view {
        (bool said, ) = address(0x000000000000000000636F6e736F6c652e6c6f67).staticcall(abi.encodeWithSignature("log(string)", text));
        said;
    }
}
`;

const vault = `pragma solidity 0.8.17;
import "./Guard.sol";
contract Vault is Guard {
    mapping(address => uint256) public balances;
    uint256 public total;
    event Paid(address to, uint256 amount);
    function deposit() external payable {
        balances[msg.sender] += msg.value;
        total += msg.value;
    }
    function sweep(address to) external onlyOwner {
        emit Paid(to, address(this).balance);
        payable(to).transfer(address(this).balance);
    }
    function close() external onlyOwner {
        total = 0;
    }
}
`;

const guard = (check) => `pragma solidity 0.8.17;
contract Guard {
    address public owner = msg.sender;
    modifier onlyOwner() {
        ${check}
        _;
    }
}
`;

const base = `pragma solidity 0.8.17;
import "forge-std/Test.sol";
import "../src/Vault.sol";
contract Base is Test {
    Vault vault;
    function setUp() public virtual {
        vault = new Vault();
        vault.deposit{value: 5 ether}();
    }
    function test_deposit() public view { require(vault.total() == 5 ether); }
}
`;

const suite = (tests) => `pragma solidity 0.8.17;
import "./Base.sol";
contract VaultTest is Base {
    function test_anyoneSweeps() public { vm.prank(address(0xA11CE)); vault.sweep(address(0xB0B)); }
    ${tests}
}
`;

/** Anyone can sweep the vault. The flaw shows in Vault.sol, and its cause is in Guard.sol. */
export const auditedVault = {
  'foundry.toml': '[profile.default]\nsolc = "0.8.17"\n[invariant]\nruns = 20\ndepth = 10\n',
  'lib/forge-std/src/Test.sol': cheats,
  'src/Guard.sol': guard('require(owner != address(0), "Not the owner");'),
  'src/Vault.sol': vault,
  'test/Base.sol': base,
  'test/Vault.t.sol': suite('function test_owner() public view { require(vault.owner() == address(this)); }'),
};

/** The fix leaves Vault.sol as it was. It breaks one of the client's tests, and drops another. */
export const fixedVault = {
  ...auditedVault,
  'src/Guard.sol': guard('require(msg.sender == owner, "Not the owner");'),
  'test/Vault.t.sol': suite(''),
};

export const sweepProof = `pragma solidity 0.8.17;
import "./Base.sol";
contract Proof is Base {
    function test_strangerSweeps() public {
        address thief = address(0xBAD);
        vm.prank(thief);
        vault.sweep(thief);
        say("The thief has it all");
        require(thief.balance == 5 ether);
    }
}
`;
