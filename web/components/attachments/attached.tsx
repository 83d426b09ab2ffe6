import { chakra } from '@chakra-ui/react';
import { ImageIcon, ImageOff, Paperclip } from 'lucide-react';
import { type ReactNode, use } from 'react';
import { isImage } from '#shared/domain/attachments/attachment.ts';
import { AttachmentLoader, useAttachment, useSaveAttachment } from '#web/api/attachments.ts';
import { ProjectContext } from '#web/api/project.ts';
import { useBlobUrl } from '#web/ui/blob-url.ts';

const Chip = chakra('span', {
  base: {
    display: 'inline-flex',
    alignItems: 'center',
    gap: '1',
    px: '1.5',
    borderWidth: '1px',
    borderRadius: 'l2',
    textStyle: 'sm',
    textAlign: 'start',
    verticalAlign: 'middle',
    color: 'fg.muted',
    '& .lucide': { boxSize: '3.5' },
    '&:is(button)': { color: 'accent.fg', cursor: 'pointer', _hover: { bg: 'bg.muted' } },
  },
});

const usePid = () => use(ProjectContext)?.pid ?? '';
const useHasFiles = () => Boolean(use(ProjectContext) ?? use(AttachmentLoader));

function Download({ id, children }: { id: string; children: ReactNode }) {
  const save = useSaveAttachment(usePid(), id);
  return (
    <Chip asChild>
      <button type="button" onClick={({ currentTarget }) => save.mutate(currentTarget.textContent.trim())}>
        <Paperclip /> {children}
      </button>
    </Chip>
  );
}

function Picture({ id, name }: { id: string; name: string }) {
  const { data: blob, error } = useAttachment(usePid(), id);
  const url = useBlobUrl(blob);
  if (blob && !isImage({ contentType: blob.type })) return <Download id={id}>{name}</Download>;
  if (url)
    return (
      <chakra.a
        href={url}
        target="_blank"
        display="inline-block"
        verticalAlign="top"
        cursor="zoom-in"
        rel="noopener"
      >
        <chakra.img src={url} alt={name} maxH="32rem" borderWidth="1px" borderRadius="l2" />
      </chakra.a>
    );
  return (
    <Chip>
      {error ? <ImageOff /> : <ImageIcon />} {name}
      {error ? ' (not available)' : blob === null && ' (not uploaded yet)'}
    </Chip>
  );
}

/** A link in a text to an attachment of the open project. */
export const AttachedLink = (props: { id: string; children: ReactNode }) =>
  useHasFiles() ? <Download {...props} /> : <Chip>{props.children}</Chip>;

/** An image in a text. Fetching it takes the session's token, so it is shown from memory. */
export const AttachedImage = (props: { id: string; name: string }) =>
  useHasFiles() ? <Picture {...props} /> : <Chip>{props.name}</Chip>;
