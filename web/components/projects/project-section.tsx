import { chakra, Text } from '@chakra-ui/react';
import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Control } from 'react-hook-form';
import type { ProjectPatch } from '#shared/contracts/project.ts';
import { type Project, type ProjectFields, projectLabels } from '#shared/domain/projects/project.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { IconButton } from '#web/ui/button.tsx';
import { FormDialog } from '#web/ui/form/form.tsx';
import { AddButton } from '#web/ui/form/rows.tsx';
import { Section } from '#web/ui/page.tsx';
import { useProjectForm } from './project-form.ts';

/** A bordered list of one-line `li`s. */
export const Lines = chakra('ul', {
  base: {
    borderWidth: '1px',
    borderRadius: 'l3',
    '& > li': { display: 'flex', alignItems: 'center', gap: '3', minH: '9', px: '3' },
    '& > li + li': { borderTopWidth: '1px', borderColor: 'border.muted' },
  },
});

interface ProjectSectionProps {
  field: keyof ProjectFields;
  inputs: (control: Control<ProjectPatch>) => ReactNode;
  /** What the form starts with while the field is empty. */
  first?: ProjectPatch;
  children: ReactNode;
}

const PRINTED = ['scope', 'deployments', 'targets', 'timeline', 'transactions', 'addresses', 'flows'];

/** Tells the writer that the client will read a field. */
function printNote(field: keyof ProjectFields, { kind, type }: Project) {
  if (kind !== 'project') return undefined;
  if (field === 'description') return 'Printed in the report, unless that has a description of its own.';
  const isPrinted = PRINTED.includes(field) || (field === 'recommendation' && type === 'incident');
  return isPrinted ? 'Printed in the report.' : undefined;
}

function EditDialog({
  field,
  inputs,
  first,
  ...dialog
}: Omit<ProjectSectionProps, 'children'> & { title: string; onClose: () => void }) {
  const editing = useProjectForm([field], dialog.onClose, first);
  const note = printNote(field, useProject());
  return (
    <FormDialog size="xl" action="Save" {...dialog} {...editing}>
      {inputs(editing.form.control)}
      {note && (
        <Text textStyle="xs" color="fg.muted">
          {note}
        </Text>
      )}
    </FormDialog>
  );
}

interface EditedSectionProps {
  title: string;
  isEmpty: boolean;
  dialog: (onClose: () => void) => ReactNode;
  children: ReactNode;
}

/**
 * A long text or a list of the open project or quote, edited in a dialog. While empty it is only a button,
 * which its wrapping flex parent gathers with the others at the end.
 */
export function EditedSection({ title, isEmpty, dialog, children }: EditedSectionProps) {
  const mayEdit = useMay('edit');
  const [editing, setEditing] = useState(false);
  const edit = () => setEditing(true);
  return (
    <>
      {isEmpty && mayEdit && (
        <AddButton order="1" aria-label={`Add ${title}`} onClick={edit}>
          {title}
        </AddButton>
      )}
      {!isEmpty && (
        <Section
          title={title}
          actions={
            mayEdit && (
              <IconButton
                size="2xs"
                variant="ghost"
                color="fg.subtle"
                aria-label={`Edit ${title}`}
                onClick={edit}
              >
                <Pencil />
              </IconButton>
            )
          }
        >
          {children}
        </Section>
      )}
      {editing && dialog(() => setEditing(false))}
    </>
  );
}

export function ProjectSection({ field, inputs, first, children }: ProjectSectionProps) {
  const project = useProject();
  const title = projectLabels(project.type)[field];
  const value = project[field];
  const isEmpty = Array.isArray(value) ? value.length === 0 : !value;
  const editor = { title, field, inputs, first: isEmpty ? first : undefined };
  return (
    <EditedSection
      title={title}
      isEmpty={isEmpty}
      dialog={(onClose) => <EditDialog {...editor} onClose={onClose} />}
    >
      {children}
    </EditedSection>
  );
}
