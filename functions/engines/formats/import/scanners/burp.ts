import type { Format } from '#functions/engines/formats/import/reading.ts';
import { elementsAt, textAt, type XmlElement } from '#functions/engines/formats/import/syntax/xml.ts';
import {
  codeBlock,
  fromMarkup,
  labelled,
  messageBlock,
  paragraphs,
} from '#functions/engines/formats/plain-text.ts';
import { cweIn, referencesTo } from './common.ts';
import { addByIssueType, addressesIn, type Hit } from './web-issues.ts';

const CONFIDENCES: Record<string, string> = { Certain: 'certain', Firm: 'high', Tentative: 'low' };

/** The issues of all extensions share this type, and differ by name. */
const FROM_EXTENSION = '134217728';

const contentOf = (message?: XmlElement) =>
  message?.attributes.base64 === 'true' ? Buffer.from(message.text, 'base64').toString() : message?.text;

/** Burp sets in bold what it looked for in a response. */
const proofsIn = (detail: string) =>
  [...detail.matchAll(/<b>([^<]{4,500})<\/b>/g)]
    .map(([, html = '']) =>
      html.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&quot;', '"').replaceAll('&amp;', '&'),
    )
    .sort((a, b) => b.length - a.length);

const messagesOf = (parent: XmlElement, proofs: string[] = []) =>
  elementsAt(parent, 'requestresponse').flatMap(({ children }) =>
    children
      .filter(({ name }) => name === 'request' || name === 'response')
      .map((message) => messageBlock(contentOf(message), proofs)),
  );

/** What Burp saw besides the messages. */
const EVENTS: Record<string, string> = {
  collaboratorEvent: 'Callback',
  infiltratorEvent: 'Infiltrator event',
  staticAnalysis: 'Static analysis',
  dynamicAnalysis: 'Dynamic analysis',
  prototypePollution: 'Prototype pollution',
};

function factsOf(element: XmlElement): string[] {
  if (element.name === 'requestresponse') return [];
  if (element.children.length > 0) return element.children.flatMap(factsOf);
  return element.text.trim() ? [`${element.name}: ${contentOf(element)?.trim()}`] : [];
}

const eventsOf = (issue: XmlElement) =>
  Object.entries(EVENTS).flatMap(([name, label]) =>
    elementsAt(issue, name).flatMap((event) => [
      labelled(label, factsOf(event).join('\n')),
      ...messagesOf(event),
    ]),
  );

function hitOf(issue: XmlElement): Hit {
  const text = (name: string) => textAt(issue, name);
  const markdown = (...names: string[]) => paragraphs(...names.map((name) => fromMarkup(text(name))));
  const [request] = elementsAt(issue, 'requestresponse', 'request');
  // As in "/search [q parameter]" or "/basket [b_id cookie]".
  const insertion = /^ \[(.+)\]$/s.exec(text('location').slice(text('path').length))?.[1];
  const [, parameter = insertion, kind] =
    /^(\S+) (.*(?:parameter|cookie|header))$/.exec(insertion ?? '') ?? [];
  return {
    place: `Line ${issue.line}`,
    rule: (text('type') !== FROM_EXTENSION && text('type')) || text('name').slice(0, 200),
    severity: text('severity'),
    at: {
      target:
        text('path').includes('://') && !text('path').startsWith('/')
          ? text('path')
          : text('host').replace(/\/$/, '') + text('path'),
      method: request?.attributes.method,
      parameter,
      note: kind === 'parameter' ? undefined : kind,
    },
    issue: () => ({
      title: text('name'),
      confidence: CONFIDENCES[text('confidence')],
      description: markdown('issueBackground') || markdown('issueDetail'),
      recommendation: markdown('remediationBackground', 'remediationDetail'),
      cwe: cweIn(text('vulnerabilityClassifications')),
      references: referencesTo(addressesIn(text('references'))),
    }),
    evidence: () =>
      paragraphs(
        markdown('issueDetail'),
        codeBlock(
          elementsAt(issue, 'issueDetailItems', 'issueDetailItem')
            .map((item) => item.text)
            .join('\n'),
        ),
        ...messagesOf(issue, proofsIn(text('issueDetail'))),
        ...eventsOf(issue),
      ),
  };
}

/** Burp Suite's XML report of issues. */
export const burp: Format<XmlElement> = {
  fits: ({ name }) => name === 'issues',

  read(root, reading) {
    const hits = elementsAt(root, 'issue').map(hitOf);
    for (const { at } of hits) reading.saw(at.target.split('/', 3).join('/'));
    const isDismissed = ({ severity }: Hit) => /^false positive$/i.test(severity);
    for (const { place } of hits.filter(isDismissed)) reading.skip(place, 'It is marked as a false positive');
    addByIssueType(
      reading,
      'burp',
      hits.filter((hit) => !isDismissed(hit)),
    );
  },
};
