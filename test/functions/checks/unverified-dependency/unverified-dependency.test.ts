import { expect, it } from 'vitest';
import { mentionsIn } from '#functions/checks/unverified-dependency/index.ts';
import { verifyDependencies } from '#functions/services/tasks/verify-dependencies.ts';
import { outsideUrlsIn } from '#shared/contracts/environment.ts';
import { useAssay } from '#test/support/assay.ts';

const assay = useAssay();
const [ROUTER, ORACLE, TOKEN, WALLET, LOGIC, EXTRA] = [1, 2, 3, 4, 5, 6].map(
  (n) => `0x${`${n}a`.repeat(20)}`,
);

it('finds addresses in code alone, and passes over placeholders and hashes', () => {
  const solidity = `// é ${ORACLE}
    IRouter router = IRouter(address(${ROUTER}));
    string note = "${ORACLE}";
    bytes32 hash = ${TOKEN}${'0'.repeat(24)};
    address[3] none = [0x${'0'.repeat(36)}dEaD, 0x${'eE'.repeat(20)}, 0x${'0'.repeat(39)}1];`;
  expect(mentionsIn('A.sol', solidity)).toMatchObject([
    { address: ROUTER, name: 'router', location: { start: { line: 2, column: 38 } } },
  ]);
  expect(mentionsIn('A.vy', `# ${ORACLE}\nCRV: constant(address) = ${TOKEN}`)).toMatchObject([
    { name: 'CRV' },
  ]);
});

it('tells verified, unverified, proxy and no contract apart before the task stops', async () => {
  const { etherscan, sourcify } = assay.outside;
  sourcify.verify(1, ROUTER, { code: 'contract Router {}' });
  etherscan.deploy(1, ORACLE);
  etherscan.verify(1, TOKEN, { code: 'contract Proxy {}', implementation: LOGIC });
  etherscan.verify(1, EXTRA, { code: 'contract Proxy {}', implementation: ROUTER });
  const { pid } = await assay.createProject();
  const lines = Object.entries({ ROUTER, ORACLE, TOKEN, WALLET, AGAIN: ORACLE }).map(
    (pair) => `address ${pair.join(' = ')};`,
  );
  const { sid } = await assay.upload(pid, lines.join('\n'), { name: 'A.sol' });
  const taskRequests = [{ checkId: 'unverified-dependency', env: { CHAIN: 'Ethereum', ADDRESS: EXTRA } }];
  await assay.auditor.post('/api/task/schedule', { pid, taskRequests });

  const [{ tid, status, error }] = await assay.finishedTasks(pid);
  expect(status, error).toBe('STOPPED');
  const at = (line) => ({ file: `${sid}/A.sol`, start: { line } });
  expect(await assay.auditor.get(`/api/task/${tid}/result`)).toMatchObject([
    { rule: 'proxy', locations: [] },
    { rule: 'unverified-contract', confidence: 'high', locations: [at(2), at(5)] },
    { rule: 'unverified-implementation', description: expect.stringContaining(LOGIC) },
    { rule: 'no-contract', title: 'No contract at `WALLET`' },
  ]);
  expect((await assay.auditor.get(`/api/task/${tid}/logs`)).slice(-4)).toContain(
    `${ROUTER} on Ethereum: verified`,
  );
});

const ask = (CHAIN, key) =>
  verifyDependencies(
    { findings: [] },
    { outside: outsideUrlsIn(assay.outside.environment), key, env: { CHAIN, ADDRESS: WALLET }, log() {} },
  );

it('says so when it cannot tell a wallet from unverified code', async () => {
  for (const { findings } of [
    await ask('Binance', assay.outside.etherscan.key),
    await ask('Ethereum', undefined),
  ])
    expect(findings).toMatchObject([{ rule: 'unverified-contract', confidence: 'low' }]);
});

it('fails, and reports no clean result, when the explorer answers nothing', () =>
  expect(ask('Ethereum', 'expired-key')).rejects.toThrow('Invalid API Key'));

it('calls nothing verified whose proxy look-up failed, or whose facet or library is not', async () => {
  const { sourcify, environment } = assay.outside;
  const [unresolved, diamond, linked] = [7, 8, 9].map((n) => `0x${`${n}b`.repeat(20)}`);
  const code = 'contract Token {}';
  sourcify.verify(1, ROUTER, { code });
  sourcify.verify(1, unresolved, { code, proxyError: 'RPC is down' });
  sourcify.verify(1, diamond, { code, implementation: ROUTER, facets: [LOGIC] });
  sourcify.verify(1, linked, { code, libraries: { Fees: LOGIC } });
  const ask = (ADDRESS) =>
    verifyDependencies(
      { findings: [] },
      { outside: outsideUrlsIn(environment), env: { CHAIN: 'Ethereum', ADDRESS }, log() {} },
    );

  await expect(ask(unresolved)).rejects.toThrow('RPC is down');
  expect((await ask(diamond)).findings).toMatchObject([{ rule: 'unverified-implementation' }]);
  expect((await ask(linked)).findings).toMatchObject([{ rule: 'partly-verified-contract' }]);
});
