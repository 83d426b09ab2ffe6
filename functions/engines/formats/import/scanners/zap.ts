import { z } from 'zod';
import type { Format, Reading } from '#functions/engines/formats/import/reading.ts';
import { dig } from '#functions/engines/formats/import/syntax/json.ts';
import { elementsAt, type XmlElement } from '#functions/engines/formats/import/syntax/xml.ts';
import { codeBlock, fromMarkup, messageBlock, paragraphs } from '#functions/engines/formats/plain-text.ts';
import { truncate } from '#shared/domain/common/format.ts';
import { cweIn, referencesTo } from './common.ts';
import { addByIssueType, addressesIn, type Hit } from './web-issues.ts';

const RISKS = ['info', 'low', 'medium', 'high'];
const FALSE_POSITIVE = '0';
const CONFIDENCES = [undefined, 'low', 'medium', 'high', 'certain'];

const text = z.preprocess((value) => value ?? '', z.coerce.string().trim());
const Instance = z.object({
  uri: text,
  method: text,
  param: text,
  attack: text,
  evidence: text,
  otherinfo: text,
  // The reports with requests and responses name them with a hyphen in JSON, and without in XML.
  'request-header': text,
  'request-body': text,
  'response-header': text,
  'response-body': text,
});

/** Early reports have an alert for each instance, with its fields inline. */
const Alert = Instance.extend({
  pluginid: text,
  alert: text,
  name: text,
  riskcode: text,
  confidence: text,
  desc: text,
  solution: text,
  reference: text,
  cweid: text,
  instances: z.array(Instance).default([]),
});

const Site = z.object({ '@name': text, alerts: z.unknown().optional() });

function hitsOf(alert: z.infer<typeof Alert>, site: string, place: string, reading: Reading): Hit[] {
  const title = (alert.alert || alert.name).replace(/\s+/g, ' ');
  if (alert.confidence === FALSE_POSITIVE) {
    reading.skip(place, `"${title}" is marked as a false positive`);
    return [];
  }
  return (alert.instances.length > 0 ? alert.instances : [alert]).map((instance) => ({
    place,
    // One plugin raises alerts of several names.
    rule: `${alert.pluginid} ${title}`.trim().slice(0, 200),
    severity: RISKS[Number.parseInt(alert.riskcode, 10)] ?? alert.riskcode,
    at: {
      target: instance.uri || site,
      method: instance.method,
      parameter: instance.param,
      note: truncate(instance.evidence.replace(/\s+/g, ' '), 120),
    },
    issue: () => ({
      title,
      confidence: CONFIDENCES[Number(alert.confidence)],
      description: paragraphs(fromMarkup(alert.desc), fromMarkup(alert.otherinfo)),
      recommendation: fromMarkup(alert.solution),
      cwe: cweIn(`CWE-${alert.cweid}`),
      references: referencesTo(addressesIn(alert.reference)),
    }),
    evidence: () =>
      paragraphs(
        instance.attack && paragraphs('Attack:', codeBlock(instance.attack)),
        codeBlock(instance.evidence),
        instance !== alert && codeBlock(instance.otherinfo),
        messageBlock(`${instance['request-header']}\n\n${instance['request-body']}`),
        messageBlock(`${instance['response-header']}\n\n${instance['response-body']}`, [instance.evidence]),
      ),
  }));
}

const recordOf = ({ children }: XmlElement) =>
  Object.fromEntries(
    children.map(({ name, text }) => [name.replace(/^(request|response)(?=header|body)/, '$1-'), text]),
  );

/** ZAP's traditional XML report. */
export const zap: Format<XmlElement> = {
  fits: ({ name }) => name === 'OWASPZAPReport',

  read(root, reading) {
    for (const { attributes } of elementsAt(root, 'site')) reading.saw(attributes.name ?? '');
    const hits = elementsAt(root, 'site').flatMap((site) =>
      elementsAt(site, 'alerts', 'alertitem').flatMap((item) => {
        const alert = Alert.parse({
          ...recordOf(item),
          instances: elementsAt(item, 'instances', 'instance').map(recordOf),
        });
        return hitsOf(alert, site.attributes.name ?? '', `Line ${item.line}`, reading);
      }),
    );
    addByIssueType(reading, 'zap', hits);
  },
};

const sitesOf = (report: unknown) => [dig(report, 'site') ?? []].flat();

/** The same report as JSON. */
export const zapJson: Format<unknown> = {
  fits: (report) =>
    dig(report, 'site') !== undefined &&
    (dig(report, '@version') ?? dig(sitesOf(report)[0], 'alerts')) !== undefined,

  read(report, reading) {
    const sites = [...reading.each(Site, sitesOf(report), 'site')];
    for (const [site] of sites) reading.saw(site['@name']);
    const hits = sites.flatMap(([site, path]) =>
      [...reading.each(Alert, site.alerts, `${path}.alerts`)].flatMap(([alert, place]) =>
        hitsOf(alert, site['@name'], place, reading),
      ),
    );
    addByIssueType(reading, 'zap', hits);
  },
};
