import { Box, Flex, mergeRefs, Textarea } from '@chakra-ui/react';
import { Paperclip } from 'lucide-react';
import { type ReactNode, useImperativeHandle, useRef, useState } from 'react';
import type { ControllerRenderProps, FieldValues } from 'react-hook-form';
import { type TextBox, useAttaching } from '#web/components/attachments/attaching.ts';
import { UploadProgress } from '#web/components/attachments/upload-progress.tsx';
import { useMentions } from '#web/components/comments/mentions.tsx';
import { Button, IconButton } from '#web/ui/button.tsx';
import { chooseFiles } from '#web/ui/file-input.ts';
import { Field, type FieldProps } from '#web/ui/form/field.tsx';
import { typeInto } from '#web/ui/form/type-into.ts';
import { Markdown } from './markdown.tsx';

interface MarkdownFieldProps<Values extends FieldValues> extends FieldProps<Values> {
  rows?: number;
  /** The addresses that "@" completes. */
  people?: readonly string[];
}

export const heightOf = (rows: number) => `calc(${rows} * 1.25rem + 1.125rem)`;

interface ToolsProps {
  files: ReturnType<typeof useAttaching>;
  hasText: boolean;
  previews: boolean;
  onPreview: (previews: boolean) => void;
  /** Without a label's line above the box, the buttons sit inside it. */
  isInside?: boolean;
  children?: ReactNode;
}

/** The buttons at the corner of a Markdown box. */
export function MarkdownTools({ files, hasText, previews, onPreview, isInside, children }: ToolsProps) {
  return (
    <Flex position="absolute" top={isInside ? '1.5' : '-0.5'} insetEnd={isInside ? '1.5' : '0'}>
      {children}
      {hasText && (
        <Button size="2xs" variant="ghost" color="fg.muted" onClick={() => onPreview(!previews)}>
          {previews ? 'Write' : 'Preview'}
        </Button>
      )}
      {files.allowed && !previews && (
        <IconButton
          size="2xs"
          variant="ghost"
          color="fg.subtle"
          aria-label="Insert a file"
          title="Insert an image or a file. Pasting or dropping one works too."
          // Tab goes from text to text, and the keyboard can paste.
          tabIndex={-1}
          onClick={() => chooseFiles(files.attach)}
        >
          <Paperclip />
        </IconButton>
      )}
    </Flex>
  );
}

function Editor<Values extends FieldValues>({
  field,
  control,
  rows = 3,
  people,
  placeholder,
  hideLabel,
}: MarkdownFieldProps<Values> & { field: ControllerRenderProps<Values> }) {
  const textarea = useRef<HTMLTextAreaElement>(null);
  const [wantsPreview, setWantsPreview] = useState(false);
  const box = useRef<TextBox>(null);
  useImperativeHandle(box, () => ({
    before: () => textarea.current?.value.slice(0, textarea.current.selectionStart) ?? text,
    // While the preview shows, there is no textarea to type into.
    type: (typed) => (textarea.current ? typeInto(textarea.current, typed) : field.onChange(text + typed)),
    remove: (part) => field.onChange(text.replace(part, '')),
  }));
  const files = useAttaching(box, control);
  const mentions = useMentions(textarea, people ?? []);
  const text: string = field.value ?? '';
  // A form that has been sent and emptied is for writing again.
  if (wantsPreview && !text) setWantsPreview(false);
  const minH = heightOf(rows);
  const pe = hideLabel && text ? '24' : '2.5';

  return (
    <>
      <Flex w="full" position="relative">
        {wantsPreview ? (
          <Box w="full" minH={minH} ps="2.5" pe={pe} py="1.5" borderWidth="1px" borderRadius="l2">
            <Markdown mentions={people}>{text}</Markdown>
          </Box>
        ) : (
          <Textarea
            {...field}
            {...files.handlers}
            {...mentions.handlers}
            ref={mergeRefs(field.ref, textarea)}
            value={text}
            placeholder={placeholder}
            rows={rows}
            minH={minH}
            maxH="60vh"
            pe={pe}
            resize="none"
            bg={files.hovering ? 'accent.subtle' : undefined}
            css={{ fieldSizing: 'content' }}
          />
        )}
        {mentions.list}
      </Flex>
      <UploadProgress uploads={files.uploads} />
      <MarkdownTools
        files={files}
        hasText={Boolean(text)}
        previews={wantsPreview}
        onPreview={setWantsPreview}
        isInside={hideLabel}
      />
    </>
  );
}

/** A textarea that grows with its text and can show it rendered. In a project it takes images and files. */
export function MarkdownField<Values extends FieldValues>(props: MarkdownFieldProps<Values>) {
  return <Field {...props}>{(field) => <Editor {...props} field={field} />}</Field>;
}
