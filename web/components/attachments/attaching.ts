import { type ClipboardEvent, type RefObject, use } from 'react';
import { flushSync } from 'react-dom';
import { attachmentUrl } from '#shared/domain/attachments/attachment.ts';
import { maskCredentials } from '#shared/domain/pentests/credentials.ts';
import { may } from '#shared/domain/people/access.ts';
import { useUploads } from '#web/api/attachments.ts';
import { MeContext } from '#web/api/people.ts';
import { ProjectContext } from '#web/api/project.ts';
import { useFileDrop } from '#web/ui/file-input.ts';
import { holdSave } from '#web/ui/form/saving.ts';
import { toast } from '#web/ui/toast.tsx';
import { beforeUpload } from './before-upload.tsx';

const referenceTo = ({ name, type }: File, id: string) =>
  `${type.startsWith('image/') ? '!' : ''}[${name.replace(/[\\[\]`*<]|\b_|_\b/g, '\\$&')}](${attachmentUrl(id)})`;

/** A textarea or an editor. */
export interface TextBox {
  /** The text before the cursor. */
  before(): string;
  /** Types over the selection. */
  type(text: string): void;
  remove(text: string): void;
}

/**
 * Lets a text take pasted and dropped files, as attachments of the open project. Its form's save waits for
 * them. In a pentest, pasted text has its credentials masked.
 */
export function useAttaching(box: RefObject<TextBox | null>, control: object) {
  const project = use(ProjectContext);
  const me = use(MeContext);
  const allowed = Boolean(project && me && may(me, 'author', project));
  const { uploads, upload } = useUploads(project?.pid ?? '');

  async function attachOne(file: File, onStarted: () => void): Promise<boolean> {
    let reference = '';
    const prepared = await beforeUpload(file, project?.type);
    if (!prepared) {
      onStarted();
      return true;
    }
    const stored = await upload(prepared, (id) => {
      reference = referenceTo(prepared, id);
      // On a line of its own, where it is a figure in the report.
      const atLineStart = /(^|\n)$/.test(box.current?.before() ?? '');
      box.current?.type(`${atLineStart ? '' : '\n\n'}${reference}\n\n`);
      onStarted();
    }).finally(onStarted);
    if (!stored && reference) box.current?.remove(reference);
    return stored;
  }

  async function attach(files: File[]) {
    if (!allowed)
      return toast.warning(
        project
          ? 'Only auditors and reviewers can attach files'
          : 'Files can be attached only inside a project',
      );
    // Each starts before the next, so that the text has them in order. Their bytes travel side by side.
    for (const file of files) await new Promise<void>((next) => holdSave(control, attachOne(file, next)));
  }

  function pasteMasked(event: ClipboardEvent) {
    const text = event.clipboardData.getData('text/plain').replace(/\r\n?/g, '\n');
    const masked = maskCredentials(text);
    if (masked === text) return;
    event.preventDefault();
    event.stopPropagation();
    box.current?.type(masked);
    function unmask() {
      flushSync(() => box.current?.remove(masked));
      box.current?.type(text);
    }
    toast.success('Credentials Masked', { label: 'Keep them', onClick: unmask });
  }

  function onPaste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    // Word and Excel put a picture of the copied text beside it.
    const isText = files.length === 0 || (types.includes('text/plain') && types.includes('text/html'));
    if (isText) return project?.type === 'pentest' ? pasteMasked(event) : undefined;
    event.preventDefault();
    event.stopPropagation();
    void attach([...files]);
  }

  const { hovering, target } = useFileDrop(attach);
  return { allowed, attach, uploads, hovering, handlers: { ...target, onPaste } };
}
