import { Box, Field, Flex } from '@chakra-ui/react';
import { lazy, type ReactNode, Suspense, useRef, useState } from 'react';
import type { Control, FieldValues } from 'react-hook-form';
import type { Passage } from '#shared/domain/comments/passage.ts';
import { type TextBox, useAttaching } from '#web/components/attachments/attaching.ts';
import { UploadProgress } from '#web/components/attachments/upload-progress.tsx';
import { CommentOnPassage, useDiscussed } from '#web/components/comments/passages.tsx';
import { Markdown } from '#web/components/editing/markdown.tsx';
import { heightOf, MarkdownTools } from '#web/components/editing/markdown-field.tsx';
import { useStore } from '#web/ui/store.ts';
import type { Shared } from './use-shared-draft.ts';

const SharedEditor = lazy(() => import('./shared-editor.tsx'));

interface SharedFieldProps<Values extends FieldValues> {
  shared: Shared;
  /** Of the form that saves it, which must wait for uploads. */
  control: Control<Values>;
  name: string;
  label: string;
  rows?: number;
  placeholder?: string;
  hint?: ReactNode;
  /** The location of the comments on its sentences, where the page shows them. */
  location?: string;
}

const Preview = ({ shared, name }: { shared: Shared; name: string }) => (
  <Box px="2.5" py="1.5">
    <Markdown>{useStore(shared.texts)[name] ?? ''}</Markdown>
  </Box>
);

/** As `MarkdownField`, for a text that colleagues write at the same time. */
export function SharedField<Values extends FieldValues>(props: SharedFieldProps<Values>) {
  const { shared, control, name, label, rows = 3, placeholder, hint, location } = props;
  const { draft, isOpen, status, filled } = shared;
  const box = useRef<TextBox & { focus(): void }>(null);
  const files = useAttaching(box, control);
  const discussed = useDiscussed(location, name);
  const [selected, setSelected] = useState<Passage>();
  const [wantsPreview, setWantsPreview] = useState(false);
  const hasText = filled.includes(name);
  const previews = wantsPreview && hasText;
  const loading = <Box w="full" h={`calc(${heightOf(rows)} - 2px)`} bg="bg.subtle" borderRadius="l2" />;
  const { onPaste, ...dropTarget } = files.handlers;

  return (
    <Field.Root minW="0">
      <Field.Label onClick={() => box.current?.focus()}>{label}</Field.Label>
      <Box
        {...dropTarget}
        onPasteCapture={onPaste}
        w="full"
        minH={heightOf(rows)}
        css={{ '--min-height': `calc(${heightOf(rows)} - 2px)` }}
        bg={files.hovering ? 'accent.subtle' : 'bg'}
        borderWidth="1px"
        borderColor="border.emphasized"
        borderRadius="l2"
        _focusWithin={{ borderColor: 'accent.focusRing', outline: '1px solid {colors.accent.focusRing}' }}
      >
        {previews && <Preview shared={shared} name={name} />}
        <Flex hidden={previews}>
          <Suspense fallback={loading}>
            {draft && isOpen ? (
              <SharedEditor
                ref={box}
                draft={draft}
                field={name}
                placeholder={placeholder}
                readOnly={status === 'ended'}
                discussed={discussed}
                onSelect={location ? setSelected : () => undefined}
              />
            ) : (
              loading
            )}
          </Suspense>
        </Flex>
      </Box>
      <UploadProgress uploads={files.uploads} />
      {hint && <Field.HelperText>{hint}</Field.HelperText>}
      <MarkdownTools files={files} hasText={hasText} previews={previews} onPreview={setWantsPreview}>
        {location && selected && !previews && <CommentOnPassage location={location} passage={selected} />}
      </MarkdownTools>
    </Field.Root>
  );
}
