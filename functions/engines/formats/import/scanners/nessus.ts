import type { Format } from '#functions/engines/formats/import/reading.ts';
import { elementsAt, textAt, type XmlElement } from '#functions/engines/formats/import/syntax/xml.ts';
import { codeBlock, fromPlain, paragraphs } from '#functions/engines/formats/plain-text.ts';
import { cweIn, referencesTo } from './common.ts';
import { addByIssueType, addressesIn, type Hit } from './web-issues.ts';

const SEVERITIES = ['info', 'low', 'medium', 'high', 'critical'];

/** Nessus leaves the version off some of its vectors. */
const withVersion = (version: string, vector: string) =>
  vector.startsWith('AV:') ? `CVSS:${version}/${vector}` : vector;

function hitOf(item: XmlElement, host: string): Hit {
  const { port = '0', protocol, svc_name, severity = '', pluginID = '', pluginName } = item.attributes;
  const text = (name: string) => textAt(item, name);
  const all = (name: string) => elementsAt(item, name).map((element) => element.text.trim());
  const prose = (...names: string[]) =>
    fromPlain(paragraphs(...names.map(text).filter((part) => part !== 'n/a')));
  // Compliance checks share a plugin, and each is an issue of its own.
  const check = text('compliance-check-name');
  return {
    place: `Line ${item.line}`,
    rule: `${pluginID} ${check}`.trim().slice(0, 200),
    severity: SEVERITIES[Number.parseInt(severity, 10)] ?? severity,
    at:
      port === '0'
        ? { target: host }
        : {
            target: `${host.includes(':') ? `[${host}]` : host}:${port}`,
            note: [protocol, svc_name].filter(Boolean).join(', '),
          },
    issue: () => ({
      title: check || pluginName || text('plugin_name') || `Nessus plugin ${pluginID}`,
      description: prose('synopsis', 'description'),
      recommendation: prose('solution', 'compliance-solution'),
      cwe: cweIn(...all('cwe').map((id) => `CWE-${id}`), ...all('xref')),
      cvss:
        withVersion('4.0', text('cvss4_vector')) ||
        withVersion('3.0', text('cvss3_vector')) ||
        text('cvss_vector'),
      // A monthly patch names hundreds of CVEs, more than a finding has references.
      references: referencesTo([
        ...addressesIn(all('see_also').join(' ')).slice(0, 199),
        all('cve').slice(0, 100).join(', '),
      ]),
    }),
    evidence: () => codeBlock(text('plugin_output')),
  };
}

/** A `.nessus` export. */
export const nessus: Format<XmlElement> = {
  fits: ({ name }) => name === 'NessusClientData_v2',

  read(root, reading) {
    const hits = elementsAt(root, 'Report', 'ReportHost').flatMap((host) =>
      elementsAt(host, 'ReportItem').flatMap((item) => {
        if (textAt(item, 'compliance-result') !== 'PASSED') return hitOf(item, host.attributes.name ?? '');
        reading.skip(`Line ${item.line}`, 'It is a compliance check that passed');
        return [];
      }),
    );
    addByIssueType(reading, 'nessus', hits);
  },
};
