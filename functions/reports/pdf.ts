import { join } from 'node:path';
import { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { assetFolder } from '#functions/programs.ts';
import { composeReport, type ReportInput } from './content/compose.ts';
import { fontPaths, fontStacks } from './fonts.ts';
import { printable } from './printable.ts';
import { palette } from './theme.ts';

let compiler: NodeCompiler | undefined;

/** Typesets a report version. The same input gives the same bytes. */
export async function renderPdf(input: ReportInput): Promise<Uint8Array> {
  const workspace = assetFolder('report-assets');
  compiler ??= NodeCompiler.create({ workspace, fontArgs: [{ fontPaths: fontPaths() }] });

  // Users' text reaches the templates only as strings in this JSON, which Typst never evaluates.
  const report = JSON.stringify(composeReport(input), (_, value) =>
    typeof value === 'string' ? printable(value) : value,
  );
  const inputs = { report, theme: JSON.stringify({ palette, fonts: fontStacks }) };
  try {
    const compiled = compiler.compile({ mainFilePath: join(workspace, 'report.typ'), inputs });
    if (!compiled.result) {
      const causes = compiled.takeError()?.shortDiagnostics.map(({ message }) => message);
      throw new Error(`The report could not be typeset: ${causes?.join('; ')}`);
    }
    return compiler.pdf(compiled.result, { creationTimestamp: Math.floor(input.version.created / 1000) });
  } finally {
    // Typst's cache is global, and would otherwise keep every client's report in memory.
    compiler.evictCache(0);
  }
}
