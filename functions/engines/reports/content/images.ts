import type { Block, ImageBlock, ReportDocument } from '#functions/engines/reports/document.ts';
import { isImage } from '#shared/domain/attachments/attachment.ts';
import { formatBytes } from '#shared/domain/common/limits.ts';
import type { VersionContent } from '#shared/domain/reports/report.ts';
import { bullets, introduced, remark } from './blocks.ts';

function replacingImages(blocks: Block[], replace: (image: ImageBlock) => Block[]): Block[] {
  return blocks.flatMap((block) => {
    if (block.kind === 'image') return replace(block);
    if (block.kind === 'list')
      return { ...block, items: block.items.map((item) => replacingImages(item, replace)) };
    return 'blocks' in block ? { ...block, blocks: replacingImages(block.blocks, replace) } : block;
  });
}

/** Names each image that is corrupt, or no attachment of this project, in its place. */
export const withKnownImages = (blocks: Block[], pictures: ReportDocument['pictures']) =>
  replacingImages(blocks, (image) =>
    pictures.has(image.id) ? [image] : remark(`[Unreadable image: ${image.caption || image.id}]`),
  );

/** A finding's attachments: the images that its texts don't already show, then the other files by name. */
export function evidenceOf(attached: VersionContent['evidence'], texts: Block[]): Block[] {
  const shown = new Set<string>();
  replacingImages(texts, (image) => {
    shown.add(image.id);
    return [];
  });
  const images = attached.filter((file) => isImage(file) && !shown.has(file.id));
  const others = attached.filter((file) => !isImage(file));
  return [
    ...images.map(({ id, name }): Block => ({ kind: 'image', id, caption: name })),
    ...introduced(
      'These files are kept with the report:',
      bullets(
        others.map(({ name, size }) => [
          { text: name, code: true },
          { text: ` ${formatBytes(size)}`, muted: true },
        ]),
      ),
    ),
  ];
}
