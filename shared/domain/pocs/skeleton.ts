import { z } from 'zod';

/** A contract of the client's that builds their system: a test's `setUp()`, or a deploy script's `run()`. */
export const ClientSetUp = z.object({
  kind: z.enum(['test', 'script']),
  contract: z.string(),
  /** Its path in the source. */
  path: z.string(),
  /** The same from its project's folder, by which any test can import it. */
  importPath: z.string(),
  /** Its file's version pragma, such as "solidity 0.8.17". */
  pragma: z.string(),
  hasSetUp: z.boolean(),
  /** What a script's `run()` returns, as it is declared. */
  returns: z.string().optional(),
});
export type ClientSetUp = z.infer<typeof ClientSetUp>;

/** For a project that has no set-up, and so perhaps no forge-std either. */
const CHEATCODES = `interface Vm {
    function deal(address account, uint256 balance) external;
    function prank(address sender) external;
    function warp(uint256 timestamp) external;
}`;

const TEST = `    // It passes while the flaw is there, and fails once that is fixed.
    function test_exploit() public {
        revert("Set-up: write the exploit here, and assert the harm that it does");
    }`;

/** Forge calls `setUp()` before a test. A script that has its own, which is rarely virtual, is run by the test itself. */
const deployOnce = ({ hasSetUp }: ClientSetUp) =>
  hasSetUp
    ? '    // Begin the test with this.run().'
    : '    function setUp() public {\n        this.run();\n    }';

/** A proof to start from. Until it is filled in, it can neither reproduce nor pass for a fix. */
export function pocSkeleton(title: string, setUp?: ClientSetUp): string {
  const head = `// SPDX-License-Identifier: UNLICENSED\npragma ${setUp?.pragma ?? 'solidity >=0.6.2'};`;
  const about = `// ${title.replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ')}`;
  if (!setUp)
    return `${head}

${CHEATCODES}

${about}
contract ProofOfConcept {
    Vm constant vm = Vm(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D);

    function setUp() public {
        // Import the client's contracts above, and deploy them here.
    }

${TEST}
}
`;
  const deploy = setUp.kind === 'script' ? `${deployOnce(setUp)}\n\n` : '';
  return `${head}

import ${JSON.stringify(setUp.importPath)};

${about}
contract ProofOfConcept is ${setUp.contract} {
${deploy}${TEST}
}
`;
}
