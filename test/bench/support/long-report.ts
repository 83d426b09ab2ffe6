import { at, ROOT, versionOf } from '#test/functions/engines/reports/versions.ts';

const FILES = 20;

const functionOf = (file, n) => `    /// Pays out what position ${n} of pool ${file} has earned.
    function claim${n}(address to, uint256 shares) external returns (uint256 owed) {
        require(shares <= balances[msg.sender], "Pool${file}: too many shares");
        owed = (shares * reserves[${n}]) / totalShares;
        (bool sent, ) = to.call{value: owed}("");
        balances[msg.sender] -= shares;
    }
`;

const files = new Map(
  Array.from({ length: FILES }, (_, file) => [
    `${ROOT}/src/Pool${file}.sol`,
    `contract Pool${file} {\n${Array.from({ length: 40 }, (_, n) => functionOf(file, n)).join('\n')}}\n`,
  ]),
);

// No two texts are alike, since Typst lays equal content out only once.
const findingOf = (n) => ({
  title: `Shares in \`claim${n}\` are burned after the payment`,
  severity: ['critical', 'major', 'medium', 'minor', 'info', 'optimization'][n % 6],
  status: ['resolved', 'acknowledged', 'pending'][n % 3],
  category: ['control-flow'],
  locations: [at(`src/Pool${n % FILES}.sol`, 4 + 8 * (n % 37), 7 + 8 * (n % 37))],
  description: `${`Position ${n} pays the caller **before** it lowers \`balances\`, so the receiver can call again while its old balance still counts. `.repeat(3)}\n\n- The pool holds ${n + 10} ETH.\n- The attacker holds ${n + 1} shares.`,
  impact: `Up to ${n + 10} ETH can be taken from the other holders.`,
  proofOfConcept: `\`\`\`solidity\nreceive() external payable {\n    if (calls++ < ${n}) pool.claim${n}(address(this), shares);\n}\n\`\`\``,
  recommendation: `Lower the balance in \`claim${n}\` first, and add a [guard](https://example.com/guards/${n}).`,
});

/** A report of `count` findings, each with quoted code, a list and a proof of concept. */
export const inputOf = (count) => ({
  version: versionOf({ findings: Array.from({ length: count }, (_, n) => findingOf(n)) }),
  files,
});
