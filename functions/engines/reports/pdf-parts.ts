import { PDFDict, PDFDocument, PDFHexString, PDFName, type PDFRef, PDFString } from 'pdf-lib';
import type { Block, ReportDocument } from '#shared/domain/reports/document/model.ts';

// Typst takes a megabyte of memory for each page until it has set the last. So a very long report is set in parts,
// each starting on a new page, which are then joined with their links and bookmarks.

/** Findings as JSON. This much makes some 150 pages. */
const PART_BYTES = 600_000;

/** Some 600 pages. A report of up to this much is set whole. */
const WHOLE_BYTES = 4 * PART_BYTES;

/** A section, or as much of it as is in one part. */
export interface Stretch {
  number: number;
  title: string;
  blocks: Block[];
  /** It began in an earlier part. */
  resumed: boolean;
}

/** A section's or a finding's heading, and where Typst set it. */
export interface Place {
  anchor: string;
  level: number;
  title: string;
  /** In the whole report, from 1. */
  page: number;
  /** Points from the top. */
  y: number;
}

/** The report's sections, cut before a finding wherever a part is full. Nearly every report has one part. */
export function partsOf(
  { sections }: ReportDocument,
  partBytes = JSON.stringify(sections).length > WHOLE_BYTES ? PART_BYTES : WHOLE_BYTES,
): Stretch[][] {
  let part: Stretch[] = [];
  const parts = [part];
  let bytes = 0;
  for (const [index, { title, blocks }] of sections.entries()) {
    let stretch: Stretch = { number: index + 1, title, blocks: [], resumed: false };
    part.push(stretch);
    for (const block of blocks) {
      if (block.kind === 'finding' && bytes > partBytes && stretch.blocks.length > 0) {
        stretch = { ...stretch, blocks: [], resumed: true };
        part = [stretch];
        parts.push(part);
        bytes = 0;
      }
      stretch.blocks.push(block);
      bytes += JSON.stringify(block).length;
    }
  }
  return parts;
}

/** What the templates link to in place of an anchor, which may be in another part. */
const ANCHOR_SCHEME = 'anchor:';

function destinationOf(pdf: PDFDocument, { page, y }: Place) {
  const target = pdf.getPage(page - 1);
  return pdf.context.obj([target.ref, 'XYZ', 0, target.getHeight() - y + 10, 0]);
}

function resolveLinks(pdf: PDFDocument, places: Place[]): void {
  const byAnchor = new Map(places.map((place) => [ANCHOR_SCHEME + place.anchor, place]));
  for (const page of pdf.getPages()) {
    for (const ref of page.node.Annots()?.asArray() ?? []) {
      const link = pdf.context.lookup(ref, PDFDict);
      const uri = link
        .lookupMaybe(PDFName.of('A'), PDFDict)
        ?.lookupMaybe(PDFName.of('URI'), PDFString, PDFHexString);
      const place = byAnchor.get(uri?.decodeText() ?? '');
      if (!place) continue;
      link.delete(PDFName.of('A'));
      link.set(PDFName.of('Dest'), destinationOf(pdf, place));
    }
  }
}

/** Writes `places` as the bookmarks under `parent`, with each finding under its section. */
function bookmarks(pdf: PDFDocument, parent: PDFRef, places: Place[], level = 1) {
  const starts = places.flatMap((place, at) =>
    place.level === level ? { place, at, ref: pdf.context.nextRef() } : [],
  );
  for (const [index, { place, at, ref }] of starts.entries()) {
    const { First, Last, Count } = bookmarks(
      pdf,
      ref,
      places.slice(at + 1, starts[index + 1]?.at),
      level + 1,
    );
    const item = {
      Title: PDFHexString.fromText(place.title),
      Dest: destinationOf(pdf, place),
      Parent: parent,
      Prev: starts[index - 1]?.ref,
      Next: starts[index + 1]?.ref,
      // A negative count leaves it folded.
      ...(Count > 0 && { First, Last, Count: -Count }),
    };
    pdf.context.assign(ref, pdf.context.obj(item));
  }
  return { First: starts[0]?.ref, Last: starts.at(-1)?.ref, Count: starts.length };
}

/** One PDF of all the parts. It has the first one's title, author and date. */
export async function joined(
  [first, ...rest]: [Uint8Array, ...Uint8Array[]],
  places: Place[],
): Promise<Uint8Array> {
  const options = { updateMetadata: false };
  const pdf = await PDFDocument.load(first, options);
  for (const bytes of rest) {
    const part = await PDFDocument.load(bytes, options);
    for (const page of await pdf.copyPages(part, part.getPageIndices())) pdf.addPage(page);
  }
  resolveLinks(pdf, places);
  const root = pdf.context.nextRef();
  pdf.context.assign(root, pdf.context.obj({ Type: 'Outlines', ...bookmarks(pdf, root, places) }));
  pdf.catalog.set(PDFName.of('Outlines'), root);
  return pdf.save({ objectsPerTick: Number.POSITIVE_INFINITY });
}
