import { Box, Flex, HStack, Popover, Portal, Span } from '@chakra-ui/react';
import { Pencil } from 'lucide-react';
import { type MouseEvent, type ReactNode, useRef, useState } from 'react';
import { type Control, type FieldValues, type UseFormReturn, useFormState } from 'react-hook-form';
import type { ProjectPatch } from '#shared/contracts/project.ts';
import { useMay } from '#web/api/project.ts';
import { Button, IconButton } from '#web/ui/button.tsx';
import { Form, FormError } from '#web/ui/form/form.tsx';
import { Section } from '#web/ui/page.tsx';
import { type ProjectField, useProjectForm } from './project-form.ts';

/** A titled list of `Property` rows. */
export function Properties({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Section title={title} gap="1">
      <dl>{children}</dl>
    </Section>
  );
}

/** A hook that makes a form over some fields of the open project or quote. */
type UseFields<Patch extends FieldValues, Field> = (
  fields: Field[],
  onSaved: () => void,
) => { form: UseFormReturn<Patch>; onSubmit: (values: Patch) => unknown };

interface Editable<Patch extends FieldValues, Field> {
  fields: Field[];
  inputs: (control: Control<Patch>) => ReactNode;
}

interface EditorProps<Patch extends FieldValues, Field> extends Editable<Patch, Field> {
  useFields: UseFields<Patch, Field>;
  label: string;
  anchor: () => HTMLElement | null;
  onClose: () => void;
}

/** A popover that starts out open doesn't take the focus by itself. */
function focusFirstInput(content: HTMLElement | null) {
  requestAnimationFrame(() =>
    content?.querySelector<HTMLElement>('input, select, textarea')?.focus({ preventScroll: true }),
  );
}

function Editor<Patch extends FieldValues, Field>({
  label,
  fields,
  inputs,
  useFields,
  anchor,
  onClose,
}: EditorProps<Patch, Field>) {
  const editing = useFields(fields, onClose);
  const { isDirty, isSubmitting } = useFormState({ control: editing.form.control });
  return (
    <Popover.Root
      open
      onOpenChange={onClose}
      closeOnInteractOutside={!isDirty}
      positioning={{ placement: 'bottom-end', gutter: 2, getAnchorElement: anchor }}
    >
      <Portal>
        <Popover.Positioner>
          <Popover.Content ref={focusFirstInput} aria-label={`Edit ${label}`} w="24rem" p="3">
            <Form {...editing} gap="3">
              {inputs(editing.form.control)}
              <FormError form={editing.form} />
              <HStack justify="end">
                <Button size="xs" onClick={onClose}>
                  Cancel
                </Button>
                <Button size="xs" type="submit" variant="solid" loading={isSubmitting}>
                  Save
                </Button>
              </HStack>
            </Form>
          </Popover.Content>
        </Popover.Positioner>
      </Portal>
    </Popover.Root>
  );
}

export interface PropertyProps<Patch extends FieldValues, Field> {
  label: string;
  /** Lets those who may edit the record change it, right where it shows. */
  edit?: Editable<Patch, Field> | false;
  children: ReactNode;
}

/** A short fact about the open project or quote. */
export function Fact<Patch extends FieldValues, Field>({
  label,
  edit,
  useFields,
  children,
}: PropertyProps<Patch, Field> & { useFields: UseFields<Patch, Field> }) {
  const editable = useMay('edit') && edit;
  const [editing, setEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);

  function click({ target }: MouseEvent) {
    const isOnLink = target instanceof Element && target.closest('a');
    if (editable && !isOnLink && !getSelection()?.toString()) setEditing(true);
  }
  function close() {
    setEditing(false);
    // After a click elsewhere, the focus stays where that put it.
    if (document.activeElement?.closest('[role=dialog]')) button.current?.focus();
  }

  return (
    <Flex align="start">
      <Box as="dt" w="7rem" flexShrink="0" py="1" color="fg.muted">
        {label}
      </Box>
      <Flex
        as="dd"
        flex="1"
        minW="0"
        me="-2"
        ps="2"
        borderRadius="l2"
        bg={editing ? 'bg.emphasized' : undefined}
        cursor={editable ? 'pointer' : undefined}
        _hover={editable ? { bg: 'bg.emphasized', '& button': { opacity: 1 } } : undefined}
        onClick={click}
      >
        <Box flex="1" minW="0" py="1" overflowWrap="anywhere">
          {children || <Span color="fg.subtle">None</Span>}
        </Box>
        {editable && (
          <IconButton
            ref={button}
            size="2xs"
            variant="plain"
            mt="0.5"
            color="fg.subtle"
            opacity="0"
            _focusVisible={{ opacity: 1 }}
            aria-label={`Edit ${label}`}
            onClick={() => setEditing(true)}
          >
            <Pencil />
          </IconButton>
        )}
      </Flex>
      {editing && editable && (
        <Editor
          label={label}
          {...editable}
          useFields={useFields}
          anchor={() => button.current?.parentElement ?? null}
          onClose={close}
        />
      )}
    </Flex>
  );
}

/** A short fact about the open project. */
export const Property = (props: PropertyProps<ProjectPatch, ProjectField>) => (
  <Fact useFields={useProjectForm} {...props} />
);
