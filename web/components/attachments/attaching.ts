import { type ClipboardEvent, type RefObject, use } from 'react';
import { attachmentUrl } from '#shared/domain/attachments/attachment.ts';
import { may } from '#shared/domain/people/access.ts';
import { useUploads } from '#web/api/attachments.ts';
import { MeContext } from '#web/api/people.ts';
import { ProjectContext } from '#web/api/project.ts';
import { useFileDrop } from '#web/ui/file-input.ts';
import { typeInto } from '#web/ui/form/type-into.ts';
import { toast } from '#web/ui/toast.tsx';

const referenceTo = ({ name, type }: File, id: string) =>
  `${type.startsWith('image/') ? '!' : ''}[${name.replace(/[\\[\]`*<]|\b_|_\b/g, '\\$&')}](${attachmentUrl(id)})`;

/** Lets a textarea take pasted and dropped files, as attachments of the open project. */
export function useAttaching(
  textarea: RefObject<HTMLTextAreaElement | null>,
  onChange: (text: string) => void,
) {
  const project = use(ProjectContext);
  const me = use(MeContext);
  const allowed = Boolean(project && me && may(me, 'author', project));
  const { uploads, upload } = useUploads(project?.pid ?? '');

  async function attachOne(file: File, onStarted: () => void) {
    let inserted = '';
    const stored = await upload(file, (id) => {
      const box = textarea.current;
      if (box) {
        // On a line of its own, where it is a figure in the report.
        const atLineStart = /(^|\n)$/.test(box.value.slice(0, box.selectionStart));
        inserted = `${referenceTo(file, id)}\n\n`;
        typeInto(box, atLineStart ? inserted : `\n\n${inserted}`);
      }
      onStarted();
    });
    if (!stored && inserted && textarea.current)
      onChange(textarea.current.value.replace(inserted.trim(), ''));
  }

  async function attach(files: File[]) {
    if (!allowed)
      return toast.warning(
        project
          ? 'Only auditors and reviewers can attach files'
          : 'Files can be attached only inside a project',
      );
    // Each starts before the next, so that the text has them in order. Their bytes travel side by side.
    for (const file of files) await new Promise<void>((next) => attachOne(file, next).finally(next));
  }

  function onPaste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    // Word and Excel put a picture of the copied text beside it.
    if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
    event.preventDefault();
    void attach([...files]);
  }

  const { hovering, target } = useFileDrop(attach);
  return { allowed, attach, uploads, hovering, handlers: { ...target, onPaste } };
}
