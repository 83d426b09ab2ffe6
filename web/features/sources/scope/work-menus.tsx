import { type ButtonProps, Menu, Portal, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { keysOf } from '#shared/domain/common/fields.ts';
import { type WorkStatus, workStatuses } from '#shared/domain/common/work-status.ts';
import { peopleOn } from '#shared/domain/projects/engagement.ts';
import type { ScopeFile } from '#shared/domain/sources/scope.ts';
import { useEngagement, useMay } from '#web/api/project.ts';
import { useEditScope } from '#web/api/scope.ts';
import { People } from '#web/components/people/people.tsx';
import { Person } from '#web/components/people/person.tsx';
import { Button } from '#web/ui/button.tsx';
import { Tag } from '#web/ui/tag.tsx';

export interface WorkMenuProps {
  /** The row's file or folder. */
  name: string;
  /** Its files in scope, which a choice applies to. */
  files: ScopeFile[];
}

/** Reads as the cell's text until it is pointed at. */
export function CellButton(props: ButtonProps) {
  return (
    <Button
      size="xs"
      variant="ghost"
      mx="-1.5"
      px="1.5"
      maxW="calc(100% + 0.75rem)"
      textStyle="sm"
      fontWeight="normal"
      {...props}
    />
  );
}

function CellMenu({ label, value, children }: { label: string; value: ReactNode; children: ReactNode }) {
  if (!useMay('edit')) return value;
  return (
    <Menu.Root positioning={{ placement: 'bottom-start' }} lazyMount unmountOnExit>
      <Menu.Trigger asChild>
        <CellButton aria-label={label}>{value}</CellButton>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content>{children}</Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}

export function AssigneesMenu({ name, files }: WorkMenuProps) {
  const engagement = useEngagement();
  const { edit } = useEditScope();
  const assigned = [...new Set(files.flatMap(({ assignees }) => assignees))];
  const value = assigned.length > 0 ? <People emails={assigned} /> : <Span color="fg.subtle">Nobody</Span>;

  const assign = (email: string, on: boolean) =>
    edit(files, () => (on ? { assign: [email] } : { unassign: [email] }));

  return (
    <CellMenu label={`Assignees of ${name}`} value={value}>
      {[...new Set([...peopleOn(engagement), ...assigned])].map((email) => (
        <Menu.CheckboxItem
          key={email}
          value={email}
          checked={files.every(({ assignees }) => assignees.includes(email))}
          onCheckedChange={(on) => assign(email, on)}
        >
          <Person email={email} />
          <Menu.ItemIndicator />
        </Menu.CheckboxItem>
      ))}
      {assigned.length > 0 && (
        <Menu.Item
          value="nobody"
          ps="8"
          color="fg.muted"
          onSelect={() => edit(files, ({ assignees }) => ({ unassign: assignees }))}
        >
          Nobody
        </Menu.Item>
      )}
    </CellMenu>
  );
}

function StatusTag({ status }: { status: WorkStatus }) {
  return <Tag color={workStatuses[status].color}>{workStatuses[status].label}</Tag>;
}

export function StatusMenu({ name, files }: WorkMenuProps) {
  const { edit } = useEditScope();
  const [common, other] = new Set(files.map(({ status }) => status));
  const value =
    common && !other ? (
      <StatusTag status={common} />
    ) : (
      <Span textStyle="xs" color="fg.muted">
        {files.filter(({ status }) => status === 'done').length} of {files.length} done
      </Span>
    );
  return (
    <CellMenu label={`Status of ${name}`} value={value}>
      {keysOf(workStatuses).map((status) => (
        <Menu.Item key={status} value={status} onSelect={() => edit(files, () => ({ status }))}>
          <StatusTag status={status} />
        </Menu.Item>
      ))}
    </CellMenu>
  );
}
