import { Box, Flex, Input, Menu, Portal, Span } from '@chakra-ui/react';
import { ChevronDown } from 'lucide-react';
import { useState } from 'react';
import { readNumber } from '#shared/domain/common/numbers.ts';
import type { Unit } from '#shared/domain/people/firm.ts';
import { type User, userFields } from '#shared/domain/people/people.ts';
import { Person } from '#web/components/people/person.tsx';
import { Button } from '#web/ui/button.tsx';
import { unawaited, useMayChange, useSaveUser } from './queries.ts';

/** Saves when the focus leaves it, or on Enter. */
function Capacity({ user, disabled }: { user: User; disabled: boolean }) {
  const save = useSaveUser(user.email);
  const [draft, setDraft] = useState<{ opened: User; text: string; saved?: User }>();
  // A saved draft stays until the list has caught up with it, so that the old number never flashes.
  const shown = draft && (!draft.saved || draft.saved.rev > user.rev) ? draft : undefined;
  const capacity = userFields.shape.capacity.safeParse(readNumber(shown?.text ?? '').value).data;
  const invalid = shown && capacity === undefined;

  async function commit() {
    if (!shown || shown.saved || invalid) return;
    const saved = await save(shown.opened, { capacity });
    setDraft(saved && { ...shown, saved });
  }

  return (
    <>
      <Input
        inputMode="decimal"
        size="xs"
        w="16"
        aria-label={`Capacity of ${user.name}`}
        aria-invalid={invalid}
        disabled={disabled}
        value={shown?.text ?? user.capacity}
        onChange={({ target }) =>
          setDraft({ opened: shown?.saved ?? shown?.opened ?? user, text: target.value })
        }
        onBlur={() => unawaited(commit())}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      />
      <Span w="20" textStyle="xs" color={invalid ? 'fg.error' : 'fg.muted'} aria-live="polite">
        {invalid ? 'From 0 to 7' : 'days a week'}
      </Span>
    </>
  );
}

function Member({ user, units }: { user: User; units: Unit[] }) {
  const save = useSaveUser(user.email);
  const disabled = !useMayChange()(user);
  const targets = [...units.map(({ name }) => name), ''].filter((name) => name !== user.unit);
  return (
    <Flex as="li" align="center" gap="2" h="10" ps="3" pe="1.5">
      <Box flex="1" minW="0">
        <Person email={user.email} />
      </Box>
      <Capacity user={user} disabled={disabled} />
      <Menu.Root lazyMount unmountOnExit positioning={{ placement: 'bottom-end' }}>
        <Menu.Trigger asChild>
          <Button size="xs" variant="ghost" aria-label={`Move ${user.name}`} disabled={disabled}>
            Move <ChevronDown />
          </Button>
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content>
              {targets.map((unit, index) => (
                <Menu.Item key={unit} value={String(index)} onSelect={() => unawaited(save(user, { unit }))}>
                  {unit ? `To ${unit}` : 'Off the roster'}
                </Menu.Item>
              ))}
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
    </Flex>
  );
}

export function Roster({ members, units }: { members: User[]; units: Unit[] }) {
  return (
    <Box as="ul" divideY="1px" divideColor="border.muted">
      {members.map((user) => (
        <Member key={user.email} user={user} units={units} />
      ))}
    </Box>
  );
}
