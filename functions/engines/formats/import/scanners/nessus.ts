import type { Format, Reading } from '#functions/engines/formats/import/reading.ts';
import { elementsAt, textAt, type XmlElement } from '#functions/engines/formats/import/syntax/xml.ts';
import { codeBlock, fromPlain, labelled, paragraphs } from '#functions/engines/formats/plain-text.ts';
import { serviceAt } from '#shared/domain/pentests/targets.ts';
import { cweIn, referencesTo } from './common.ts';
import { addByIssueType, addressesIn, type Hit } from './web-issues.ts';

const SEVERITIES = ['info', 'low', 'medium', 'high', 'critical'];

/** One plugin's result at one port, from either of Tenable's exports. */
export interface NessusItem {
  place: string;
  host: string;
  /** Its values, by their names in a `.nessus` file. */
  all: (name: string) => string[];
}

function hitOf({ place, host, all }: NessusItem): Hit {
  const text = (name: string) => all(name)[0] ?? '';
  const prose = (...names: string[]) =>
    fromPlain(paragraphs(...new Set(names.map(text).filter((part) => part !== 'n/a'))));
  // Compliance checks share a plugin, and each is an issue of its own.
  const check = text('compliance-check-name');
  const name = text('pluginName') || text('plugin_name');
  const target = serviceAt(host, text('port'));
  return {
    place,
    rule: `${text('pluginID') || name} ${check}`.trim().slice(0, 200),
    severity: SEVERITIES[Number.parseInt(text('severity'), 10)] ?? text('severity'),
    at: {
      target,
      note:
        target === host ? '' : [text('protocol').toLowerCase(), text('svc_name')].filter(Boolean).join(', '),
    },
    issue: () => ({
      title: check || name || `Nessus plugin ${text('pluginID')}`,
      description: prose('synopsis', 'description') || prose('compliance-info'),
      recommendation: prose('solution', 'compliance-solution'),
      cwe: cweIn(...all('cwe').map((ids) => ids.replace(/(^|[\s,;])(?=\d)/g, '$1CWE-')), ...all('xref')),
      cvss: text('cvss4_vector') || text('cvss3_vector') || text('cvss_vector'),
      // A monthly patch names hundreds of CVEs, more than a finding has references.
      references: referencesTo([
        ...addressesIn([...all('see_also'), ...all('compliance-see-also')].join(' ')).slice(0, 199),
        [
          ...new Set(
            all('cve')
              .join()
              .match(/CVE-\d+-\d+/gi),
          ),
        ]
          .slice(0, 100)
          .join(', '),
      ]),
    }),
    evidence: () =>
      paragraphs(
        codeBlock(text('plugin_output')),
        labelled('Actual value', text('compliance-actual-value')),
        labelled('Policy value', text('compliance-policy-value')),
      ),
  };
}

export function addNessusItems(reading: Reading, items: NessusItem[]): void {
  const hits = items.flatMap((item) => {
    const [service = ''] = item.all('svc_name');
    reading.saw(serviceAt(item.host, item.all('port')[0] ?? ''), service === 'general' ? '' : service);
    if (item.all('compliance-result')[0] === 'PASSED')
      reading.skip(item.place, 'It is a compliance check that passed');
    else if (/^fixed$/i.test(item.all('state')[0] ?? ''))
      reading.skip(item.place, 'Tenable no longer detects it');
    else return hitOf(item);
    return [];
  });
  addByIssueType(reading, 'nessus', hits);
}

/** A `.nessus` export. */
export const nessus: Format<XmlElement> = {
  fits: ({ name }) => name === 'NessusClientData_v2',

  read(root, reading) {
    const items = elementsAt(root, 'Report', 'ReportHost').flatMap((element) => {
      const tags = new Map(
        elementsAt(element, 'HostProperties', 'tag').map(({ attributes, text }) => [
          attributes.name,
          text.trim(),
        ]),
      );
      const host = element.attributes.name || tags.get('host-fqdn') || tags.get('host-ip') || '';
      const facts = ['host-fqdn', 'host-ip', 'operating-system'].map((tag) => tags.get(tag)?.split('\n')[0]);
      reading.saw(host, facts.filter((fact) => fact && fact !== host).join(', '));
      return elementsAt(element, 'ReportItem').map((item) => ({
        place: `Line ${item.line}`,
        host: /^https?:/.test(textAt(item, 'url')) ? textAt(item, 'url') : host,
        all: (name: string) =>
          [item.attributes[name] ?? [], elementsAt(item, name).map(({ text }) => text.trim())].flat(),
      }));
    });
    addNessusItems(reading, items);
  },
};
