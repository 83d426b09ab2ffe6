import { MathJaxTexFont } from '@mathjax/mathjax-tex-font/js/svg.js';
import { liteAdaptor } from '@mathjax/src/js/adaptors/liteAdaptor.js';
import { RegisterHTMLHandler } from '@mathjax/src/js/handlers/html.js';
import { AmsConfiguration } from '@mathjax/src/js/input/tex/ams/AmsConfiguration.js';
import { TeX } from '@mathjax/src/js/input/tex.js';
import { mathjax } from '@mathjax/src/js/mathjax.js';
import { SVG } from '@mathjax/src/js/output/svg.js';
import type { Drawing } from './drawings.ts';

const adaptor = liteAdaptor();
RegisterHTMLHandler(adaptor);

/** MathJax draws in thousandths of an em, and TeX's letters look small beside ours. */
const UNITS_PER_EM = 880;

/** A formula as outlines, which need no font. */
export function drawTex(source: string, display: boolean): Drawing {
  // A document for each formula, so that no label or operator of one client's text lives on in another's.
  const document = mathjax.document('', {
    InputJax: new TeX({
      packages: ['base', AmsConfiguration.name],
      formatError(_: unknown, { message }: Error) {
        throw new Error(message);
      },
    }),
    OutputJax: new SVG({ fontData: MathJaxTexFont, fontCache: 'none', linebreaks: { inline: false } }),
  });
  const svg = adaptor.serializeXML(
    adaptor.tags(document.convert(source, { display }), 'svg')[0] ?? adaptor.node('svg'),
  );
  const box = /^<svg[^>]* viewBox="([^"]+)"/.exec(svg)?.[1] ?? '';
  const [, top = 0, width = 0, height = 0] = box.split(' ').map((units) => Number(units) / UNITS_PER_EM);
  if (!(width > 0 && height > 0)) throw new Error('The formula has no fixed size');
  // Some viewers draw an outline of no width as a hairline, which makes each letter bold.
  const filled = svg.replace(/<path data-c=/g, '<path stroke="none" data-c=');
  // Our writers size it themselves, and not all of them know the `ex`.
  return {
    svg: filled.replace(/^<svg[^>]*>/, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}">`),
    width,
    height,
    depth: top + height,
  };
}
