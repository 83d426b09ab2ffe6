import { Box, Center, chakra, Flex, Text } from '@chakra-ui/react';
import { Download, FileIcon, Pencil, Trash2 } from 'lucide-react';
import { attachmentApi } from '#shared/contracts/attachment.ts';
import { type Attachment, isImage } from '#shared/domain/attachments/attachment.ts';
import { formatBytes } from '#shared/domain/common/limits.ts';
import { useAttachment, useSaveAttachment, useUploads } from '#web/api/attachments.ts';
import { api } from '#web/api/client.ts';
import { useAction, useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { useBlobUrl } from '#web/ui/blob-url.ts';
import { IconButton } from '#web/ui/button.tsx';
import { confirm } from '#web/ui/dialog.tsx';
import { Time } from '#web/ui/time.tsx';

/** A thumbnail is the whole image, fetched. */
const MAX_THUMBNAIL_BYTES = 8 * 1024 * 1024;

function Thumbnail({ pid, id, name }: Attachment) {
  const url = useBlobUrl(useAttachment(pid, id).data);
  return (
    url && (
      <chakra.a href={url} target="_blank" boxSize="full" cursor="zoom-in" rel="noopener">
        <chakra.img src={url} alt={name} boxSize="full" objectFit="cover" />
      </chakra.a>
    )
  );
}

export function AttachmentRow({ attachment, mayRemove }: { attachment: Attachment; mayRemove: boolean }) {
  const { pid, id, name, size, creator, created } = attachment;
  const nameOf = useNameOf();
  const save = useSaveAttachment(pid, id);
  const remove = useApiMutation(attachmentApi.delete, {
    success: 'Attachment Removed',
    failure: 'Attachment Removal Failed',
    invalidates: [attachmentApi.list, attachmentApi.download],
  });

  const { upload } = useUploads(pid, attachment.fid, id);
  const edit = useAction(
    async () => {
      const { editPicture } = await import('#web/components/attachments/picture-editor.tsx');
      const bytes = await api.call(attachmentApi.download, { params: { pid, id } });
      const original = new File(bytes ? [bytes] : [], name, { type: attachment.contentType });
      const note =
        'Saving erases the original. Report versions that show it can then no longer reach the client.';
      const edited = await editPicture(original, { action: 'Save', note });
      if (edited && edited !== original) await upload(edited);
    },
    { failure: 'Edit Failed' },
  );

  async function confirmRemove() {
    const message =
      'The file is deleted for good, also from texts and the portal that show it. Report files that were already made keep it.';
    if (await confirm({ title: `Remove ${name}?`, message, action: 'Remove', danger: true }))
      remove.mutate({ params: { pid, id } });
  }

  return (
    <Flex as="li" align="center" gap="2.5" p="2">
      <Center
        w="12"
        h="9"
        flexShrink="0"
        overflow="hidden"
        borderWidth="1px"
        borderRadius="l1"
        bg="bg.subtle"
        color="fg.subtle"
      >
        {isImage(attachment) && size <= MAX_THUMBNAIL_BYTES ? <Thumbnail {...attachment} /> : <FileIcon />}
      </Center>
      <Box flex="1" minW="0">
        <Text fontWeight="medium" truncate title={name}>
          {name}
        </Text>
        <Text textStyle="xs" color="fg.muted" truncate>
          {formatBytes(size)} · {nameOf(creator)}, <Time at={created} />
        </Text>
      </Box>
      <Flex>
        <IconButton
          size="xs"
          variant="ghost"
          color="fg.muted"
          aria-label={`Download ${name}`}
          loading={save.isPending}
          onClick={() => save.mutate(name)}
        >
          <Download />
        </IconButton>
        {mayRemove && isImage(attachment) && (
          <IconButton
            size="xs"
            variant="ghost"
            color="fg.muted"
            aria-label={`Edit ${name}`}
            title="Crop, mark or redact"
            loading={edit.isPending}
            onClick={() => edit.mutate()}
          >
            <Pencil />
          </IconButton>
        )}
        {mayRemove && (
          <IconButton
            size="xs"
            variant="ghost"
            color="fg.muted"
            aria-label={`Remove ${name}`}
            loading={remove.isPending}
            onClick={confirmRemove}
          >
            <Trash2 />
          </IconButton>
        )}
      </Flex>
    </Flex>
  );
}
