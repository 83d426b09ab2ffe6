import { Menu, Portal, Text } from '@chakra-ui/react';
import { ChevronDown, ShieldAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from './button.tsx';
import { Tag } from './tag.tsx';

interface Props<Status extends string> {
  statuses: Record<Status, { label: string; color: string }>;
  status: Status;
  next: Status[];
  /** Why it leads nowhere, when `next` is empty. */
  deadEnd: string;
  mayOverride: boolean;
  /** More items for those who may override. */
  children?: ReactNode;
  /** The dialog that confirms a choice. */
  dialog: (choice: Status | 'override', close: () => void) => ReactNode;
}

/** A status, as a button that lists where it can go next. */
export function TransitionMenu<Status extends string>(props: Props<Status>) {
  const { statuses, status, next, deadEnd, mayOverride, children, dialog } = props;
  const [choice, setChoice] = useState<Status | 'override'>();
  const { label, color } = statuses[status];
  return (
    <>
      <Menu.Root lazyMount unmountOnExit>
        <Menu.Trigger asChild>
          <Button size="2xs" variant="subtle" colorPalette={color} pe="1" aria-label={`Status: ${label}`}>
            {label} <ChevronDown />
          </Button>
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content minW="48" maxW="72">
              {next.map((to) => (
                <Menu.Item key={to} value={to} onSelect={() => setChoice(to)}>
                  <Tag color={statuses[to].color}>{statuses[to].label}</Tag>
                </Menu.Item>
              ))}
              {next.length === 0 && (
                <Text px="2" py="1.5" color="fg.muted">
                  {deadEnd}
                </Text>
              )}
              {mayOverride && (
                <>
                  <Menu.Separator />
                  {children}
                  <Menu.Item value="override" onSelect={() => setChoice('override')}>
                    <ShieldAlert /> Override…
                  </Menu.Item>
                </>
              )}
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      {choice && dialog(choice, () => setChoice(undefined))}
    </>
  );
}
