import type { Format, Reading } from '#functions/engines/formats/import/reading.ts';
import { elementsAt, type XmlElement } from '#functions/engines/formats/import/syntax/xml.ts';
import { codeBlock, fromPlain } from '#functions/engines/formats/plain-text.ts';
import { serviceAt } from '#shared/domain/pentests/targets.ts';
import { cweIn, referencesTo, severityOfScore } from './common.ts';
import { addByIssueType, type Hit, type Target } from './web-issues.ts';

/** The texts under a key of a script's structured output. */
const valuesAt = (table: XmlElement, key: string) =>
  table.children
    .filter(({ attributes }) => attributes.key === key)
    .flatMap((child) => (child.name === 'elem' ? [child] : child.children))
    .map(({ text }) => text.trim());

/** What a script prints when it has found nothing, or couldn't look. */
const NOTHING = /^\s*(ERROR:|Couldn't |Could not |false\s*$|$)/;

/** Scripts that use Nmap's `vulns` library give a table for each flaw. The output of any other is a note. */
function hitsOf(script: XmlElement, at: Target, reading: Reading): Hit[] {
  const { id = '', output = '' } = script.attributes;
  const place = `Line ${script.line}`;
  const common = { place, at, evidence: () => codeBlock(output) };
  const flaws = [script, ...elementsAt(script, 'table')].filter((table) =>
    /VULNERABLE|^UNKNOWN/.test(valuesAt(table, 'state')[0] ?? ''),
  );
  const found = flaws.filter((flaw) => /^(LIKELY )?VULNERABLE/.test(valuesAt(flaw, 'state')[0] ?? ''));
  if (flaws.length > 0 ? found.length === 0 : NOTHING.test(output)) {
    reading.skip(place, `The script ${id} found nothing at ${at.target}`);
    return [];
  }
  if (found.length === 0) {
    // `vulners` lists the known flaws of a version, each with its score.
    const scores = elementsAt(script, 'table', 'table').flatMap((row) => valuesAt(row, 'cvss').map(Number));
    const worst = scores.reduce((most, score) => Math.max(most, score), 0);
    const title = worst > 0 ? 'Software with known vulnerabilities' : `Output of the Nmap script ${id}`;
    const severity = severityOfScore(worst) ?? (/State: (LIKELY )?VULNERABLE/.test(output) ? '' : 'info');
    return [
      {
        ...common,
        rule: id,
        severity,
        issue: () => ({ title, cwe: [], description: `Nmap's script ${fromPlain(id)} reported this.` }),
      },
    ];
  }
  return found.map((flaw) => {
    const [score = ''] = valuesAt(flaw, 'scores');
    const title = valuesAt(flaw, 'title')[0] || id;
    // The risk factor is in the printed output only.
    const risk = /Risk factor: (\w+)/.exec(output.slice(Math.max(output.indexOf(title), 0)))?.[1];
    return {
      ...common,
      rule: `${id} ${flaw.attributes.key ?? ''}`.trim().slice(0, 200),
      severity: severityOfScore(Number.parseFloat(score)) ?? risk ?? '',
      issue: () => ({
        title,
        confidence: valuesAt(flaw, 'state')[0]?.startsWith('LIKELY') ? 'low' : 'high',
        description: fromPlain(valuesAt(flaw, 'description').join('\n\n')),
        cwe: cweIn(...valuesAt(flaw, 'ids')),
        cvss: /(CVSS:[\d.]+\/)?AV:[\w:/]+/.exec(score)?.[0],
        references: referencesTo([
          ...valuesAt(flaw, 'refs'),
          ...valuesAt(flaw, 'ids').map((name) => name.replace(/^CVE:/, '')),
        ]),
      }),
    };
  });
}

const attributeOf = (parent: XmlElement, child: string, name: string) =>
  elementsAt(parent, child)[0]?.attributes[name];

function hitsAt(port: XmlElement, host: string, reading: Reading): Hit[] {
  const { portid = '', protocol } = port.attributes;
  const target = serviceAt(host, portid);
  const [place, state] = [`Line ${port.line}`, attributeOf(port, 'state', 'state')];
  if (state !== 'open') {
    reading.skip(place, `${target} is ${state}`);
    return [];
  }
  const service = (...names: string[]) =>
    names.flatMap((name) => attributeOf(port, 'service', name) || []).join(' ');
  const note = [protocol, service('tunnel', 'name'), service('product', 'version', 'extrainfo')]
    .filter(Boolean)
    .join(', ');
  reading.saw(target, note);
  const issue = () => ({
    title: 'Open ports',
    cwe: [],
    description: 'These services answered the port scan.',
  });
  return [
    { place, rule: 'open-port', severity: 'info', at: { target, note }, issue, evidence: () => '' },
    ...elementsAt(port, 'script').flatMap((script) => hitsOf(script, { target, note: protocol }, reading)),
  ];
}

/** `nmap -oX`, which Masscan writes too. */
export const nmap: Format<XmlElement> = {
  fits: ({ name }) => name === 'nmaprun',

  read(root, reading) {
    const [finished] = elementsAt(root, 'runstats', 'finished');
    if (finished?.attributes.exit === 'error')
      reading.warn(
        `Line ${finished.line}`,
        `The scan failed, so its results may be incomplete: ${finished.attributes.errormsg}`,
      );
    const hosts = elementsAt(root, 'host').filter((host) => attributeOf(host, 'status', 'state') !== 'down');
    const hits = hosts.flatMap((element) => {
      const ip =
        elementsAt(element, 'address').find(({ attributes }) => attributes.addrtype !== 'mac')?.attributes
          .addr ?? '';
      const names = elementsAt(element, 'hostnames', 'hostname').map(({ attributes }) => attributes);
      // A host goes by the name that the tester gave it, which is the one in the scope.
      const host = names.find(({ type }) => type === 'user')?.name ?? ip;
      const facts = new Set([
        ...names.map(({ name }) => name),
        ip,
        elementsAt(element, 'os', 'osmatch')[0]?.attributes.name,
      ]);
      reading.saw(host, [...facts].filter((fact) => fact && fact !== host).join(', '));
      return [
        ...elementsAt(element, 'ports', 'port').flatMap((port) => hitsAt(port, host, reading)),
        ...elementsAt(element, 'hostscript', 'script').flatMap((script) =>
          hitsOf(script, { target: host }, reading),
        ),
      ];
    });
    const general = ['prescript', 'postscript'].flatMap((phase) => elementsAt(root, phase, 'script'));
    addByIssueType(reading, 'nmap', [
      ...hits,
      ...general.flatMap((script) => hitsOf(script, { target: '' }, reading)),
    ]);
  },
};
