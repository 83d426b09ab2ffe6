import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { compileSolidity } from '#functions/engines/solidity/compile/compile.ts';

/** A folder of these files that lasts until the test ends. A file's content may be `{symlink}`. */
export function folderOf(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'assay-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (content.symlink) symlinkSync(content.symlink, join(root, path));
    else writeFileSync(join(root, path), content);
  }
  return root;
}

/** Compiles these files with real compilers. */
export const compileFiles = (files, options = {}) =>
  compileSolidity({ root: folderOf(files), files: Object.keys(files), env: {}, log: () => {}, ...options });

/** Line 7 pays out before line 9 clears the balance. */
export const reentrantVault = `// SPDX-License-Identifier: MIT
pragma solidity 0.8.17;
contract Vault {
    mapping(address => uint256) balances;
    function deposit() external payable { balances[msg.sender] += msg.value; }
    function withdraw() external {
        (bool sent, ) = msg.sender.call{value: balances[msg.sender]}("");
        require(sent);
        balances[msg.sender] = 0;
    }
}
`;
