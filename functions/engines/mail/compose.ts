import type { Change } from '#shared/domain/activity/changes.ts';
import type { Mail } from '#shared/domain/notifications/delivery.ts';
import type { Notice } from '#shared/domain/notifications/notice.ts';
import { html, type Markup, sanitised } from './markup.ts';

export interface Letterhead {
  origin: string;
  firm: string;
  /** The name of whoever caused the notice. */
  sender?: string;
}

// Mail readers drop style sheets, so every style is inline.
const styles = {
  page: 'margin:0;padding:24px 12px;background:#f4f4f5;color:#18181b;font:14px/1.5 -apple-system,Segoe UI,Helvetica,Arial,sans-serif',
  card: 'max-width:600px;margin:0 auto;padding:24px;background:#fff;border:1px solid #e4e4e7;border-radius:8px;overflow-wrap:anywhere',
  heading: 'margin:0 0 12px;font-size:18px;line-height:1.3',
  text: 'margin:0 0 16px;white-space:pre-wrap',
  // Fixed, or a long new value would squeeze the old one to a letter a line.
  table: 'width:100%;margin:0 0 16px;border-collapse:collapse;table-layout:fixed',
  cell: 'padding:8px 12px 8px 0;border-top:1px solid #e4e4e7;text-align:left;vertical-align:top;white-space:pre-wrap',
  button:
    'display:inline-block;padding:8px 16px;background:#18181b;color:#fff;border-radius:6px;font-weight:600;text-decoration:none',
  footer: 'max-width:600px;margin:12px auto 0;color:#62626b;font-size:12px;text-align:center',
};

const shown = (value: string) => value || 'None';

const row = ({ label, prev, next }: Change) =>
  html`<tr><th scope="row" style="${styles.cell};width:27%">${label}</th><td style="${styles.cell};color:#62626b">${shown(prev)}</td><td style="${styles.cell};width:1em">→</td><td style="${styles.cell}">${shown(next)}</td></tr>`;

const table = (changes: Change[]) => html`<table style="${styles.table}">${changes.map(row)}</table>`;

const bullets = (items: string[]) =>
  html`<ul style="margin:0 0 16px;padding-left:20px">${items.map((item) => html`<li>${item}</li>`)}</ul>`;

const page = (subject: string, body: (Markup | undefined)[], footer: string) => html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"></head>
<body style="${styles.page}"><div style="${styles.card}">
<h1 style="${styles.heading}">${subject}</h1>
${body}
</div><p style="${styles.footer}">${footer}</p></body></html>`;

/** A notice as a mail, with an HTML part and a text part that say the same. */
export function compose(notice: Notice, { origin, firm, sender }: Letterhead): Omit<Mail, 'to'> {
  const { subject, text, list = [], changes = [], button = 'View Details' } = notice;
  const url = notice.link && new URL(notice.link, origin).href;
  const given = notice.html === undefined ? undefined : sanitised(notice.html);
  const footer = [sender && `By ${sender}`, notice.outside ? firm : `Assay at ${firm}`]
    .filter(Boolean)
    .join(' · ');

  const body = [
    given?.markup ?? html`<p style="${styles.text}">${text}</p>`,
    list.length > 0 ? bullets(list) : undefined,
    changes.length > 0 ? table(changes) : undefined,
    url ? html`<a href="${url}" style="${styles.button}">${button}</a>` : undefined,
  ];
  const paragraphs = [
    given?.text ?? text,
    list.map((item) => `- ${item}`).join('\n'),
    changes.map(({ label, prev, next }) => `${label}: ${shown(prev)} → ${shown(next)}`).join('\n'),
    url && `${button}: ${url}`,
    `-- \n${footer}`,
  ];
  return { subject, html: page(subject, body, footer).source, text: paragraphs.filter(Boolean).join('\n\n') };
}
