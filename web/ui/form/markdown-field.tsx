import { Box, Button, Textarea } from '@chakra-ui/react';
import { useState } from 'react';
import type { FieldValues } from 'react-hook-form';
import { Markdown } from '#web/ui/markdown.tsx';
import { Field, type FieldProps } from './field.tsx';

/** A textarea that grows with its text, and can show it rendered. */
export function MarkdownField<Values extends FieldValues>({
  rows = 3,
  ...props
}: FieldProps<Values> & { rows?: number }) {
  const [previewing, setPreviewing] = useState(false);
  const minH = `calc(${rows} * 1.25rem + 1.125rem)`;
  return (
    <Field {...props}>
      {(field) => (
        <>
          {previewing ? (
            <Box w="full" minH={minH} px="2.5" py="1.5" borderWidth="1px" borderRadius="l2">
              <Markdown>{field.value || '*Nothing to preview*'}</Markdown>
            </Box>
          ) : (
            <Textarea
              {...field}
              value={field.value ?? ''}
              placeholder={props.placeholder}
              rows={rows}
              minH={minH}
              maxH="60vh"
              css={{ fieldSizing: 'content' }}
            />
          )}
          {(field.value || previewing) && (
            <Button
              size="2xs"
              variant="ghost"
              color="fg.muted"
              position="absolute"
              top="-0.5"
              insetEnd="0"
              onClick={() => setPreviewing(!previewing)}
            >
              {previewing ? 'Write' : 'Preview'}
            </Button>
          )}
        </>
      )}
    </Field>
  );
}
