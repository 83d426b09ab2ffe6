import { Stack, Text } from '@chakra-ui/react';
import { Paperclip } from 'lucide-react';
import { attachmentApi } from '#shared/contracts/attachment.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { may } from '#shared/domain/people/access.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { useUploads } from '#web/api/attachments.ts';
import { useMe } from '#web/api/people.ts';
import { useApiList } from '#web/api/queries.ts';
import { beforeUpload } from '#web/components/attachments/before-upload.tsx';
import { UploadProgress } from '#web/components/attachments/upload-progress.tsx';
import { Loaded } from '#web/components/loaded.tsx';
import { Button } from '#web/ui/button.tsx';
import { chooseFiles, useFileDrop } from '#web/ui/file-input.ts';
import { Panel } from '#web/ui/page.tsx';
import { AttachmentRow } from './attachment-row.tsx';

/** A finding's evidence, or with no `fid`, the project's other files. It brings no heading. */
export function Attachments({ project, fid }: { project: Project; fid?: string }) {
  const mayAuthor = may(useMe(), 'author', project);
  const query = useApiList(
    attachmentApi.list,
    { params: { pid: project.pid } },
    { select: (all) => all.filter((attachment) => attachment.fid === fid) },
  );
  const { uploads, upload } = useUploads(project.pid, fid);
  const attach = (files: File[]) =>
    Promise.all(
      files.map((file) => beforeUpload(file, project.type).then((prepared) => prepared && upload(prepared))),
    );
  const { hovering, target } = useFileDrop(attach);

  return (
    <Stack gap="2" {...(mayAuthor && target)}>
      <Loaded query={query}>
        {(attachments) =>
          attachments.length > 0 ? (
            <Panel as="ul" bg="bg" divideY="1px">
              {attachments.map((attachment) => (
                <AttachmentRow key={attachment.id} attachment={attachment} mayRemove={mayAuthor} />
              ))}
            </Panel>
          ) : (
            !mayAuthor && <Text color="fg.muted">No files.</Text>
          )
        }
      </Loaded>
      {fid && project.kind === 'project' && (
        <Text textStyle="xs" color="fg.muted">
          {project.type === 'pentest'
            ? 'Evidence goes into the report, and to the portal when the finding is published.'
            : 'Evidence stays out of the report. To show the client a picture, paste it into a text.'}
        </Text>
      )}
      <UploadProgress uploads={uploads} />
      {mayAuthor && (
        <Button
          fontWeight="normal"
          color="fg.muted"
          borderStyle="dashed"
          borderColor={hovering ? 'accent.focusRing' : 'border.emphasized'}
          bg={hovering ? 'accent.subtle' : undefined}
          title={`Up to ${formatBytes(limits.attachmentBytes)} each`}
          onClick={() => chooseFiles(attach)}
        >
          <Paperclip /> Attach files, or drop them here
        </Button>
      )}
    </Stack>
  );
}
