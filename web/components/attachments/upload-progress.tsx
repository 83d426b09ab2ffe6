import { Progress, Span } from '@chakra-ui/react';
import { formatBytes } from '#shared/domain/common/limits.ts';
import type { Upload } from '#web/api/attachments.ts';

/** A line for each file on its way. */
export const UploadProgress = ({ uploads }: { uploads: Upload[] }) =>
  uploads.map(({ id, file, sent }) => (
    <Progress.Root
      key={id}
      value={Math.min(100, (100 * sent) / file.size)}
      size="xs"
      colorPalette="accent"
      display="flex"
      alignItems="center"
      gap="3"
      w="full"
      textStyle="xs"
      color="fg.muted"
    >
      <Span truncate>Uploading {file.name}</Span>
      <Progress.Track flex="1" minW="12" aria-label={`Uploading ${file.name}`}>
        <Progress.Range />
      </Progress.Track>
      <Span flexShrink="0">{formatBytes(file.size)}</Span>
    </Progress.Root>
  ));
