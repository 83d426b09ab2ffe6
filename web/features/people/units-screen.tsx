import { Flex, Span, Text } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { countOf } from '#shared/domain/common/format.ts';
import type { Firm, Unit } from '#shared/domain/people/firm.ts';
import type { User } from '#shared/domain/people/people.ts';
import { Person } from '#web/components/people/person.tsx';
import { Button } from '#web/ui/button.tsx';
import { confirm } from '#web/ui/dialog.tsx';
import { PageBody, Panel, Section } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';
import { type Directory, unawaited } from './queries.ts';
import { Roster } from './roster.tsx';
import { UnitDialog, useSaveUnit } from './unit-dialog.tsx';

function Officers({ label, emails }: { label: string; emails: string[] }) {
  return (
    <Flex wrap="wrap" align="center" gap="2.5" minW="0">
      <Span color="fg.muted">{label}</Span>
      {emails.length === 0 && <Span color="fg.subtle">None</Span>}
      {emails.map((email) => (
        <Person key={email} email={email} />
      ))}
    </Flex>
  );
}

const strengthOf = (members: User[]) =>
  members.length === 0
    ? 'Nobody on the roster'
    : `${countOf(members.length, 'person', 'people')} · ${countOf(
        members.reduce((days, { capacity }) => days + capacity, 0),
        'day',
      )} a week`;

export function UnitsScreen({ firm, users }: Directory) {
  const [dialog, setDialog] = useState<{ firm: Firm; unit?: Unit }>();
  const save = useSaveUnit('Unit Removed');
  const membersOf = (name: string) => users.filter(({ unit, disabled }) => unit === name && !disabled);
  const unplaced = membersOf('');

  async function remove(unit: Unit) {
    const message = 'Its head and leads lose the rights that it gave them.';
    if (await confirm({ title: `Remove ${unit.name}?`, message, action: 'Remove', danger: true }))
      await save(firm, unit);
  }

  return (
    <PageBody maxW="3xl">
      <Flex align="start" gap="6">
        <Text flex="1" color="fg.muted">
          A project belongs to the units of its members, and the schedule measures each person against their
          capacity. A unit can be renamed or removed while its roster is empty.
        </Text>
        <Button size="xs" variant="solid" onClick={() => setDialog({ firm })}>
          <Plus /> Add unit
        </Button>
      </Flex>
      {firm.units.map((unit) => {
        const members = membersOf(unit.name);
        const actions = (
          <>
            {members.length === 0 && (
              <Button size="xs" variant="ghost" onClick={() => unawaited(remove(unit))}>
                Remove
              </Button>
            )}
            <Button size="xs" onClick={() => setDialog({ firm, unit })}>
              Edit
            </Button>
          </>
        );
        return (
          <Section key={unit.name} title={unit.name} actions={actions}>
            <Panel divideY="1px">
              <Flex wrap="wrap" align="center" columnGap="7" rowGap="2" px="3" py="2.5" bg="bg.subtle">
                <Officers label="Head" emails={unit.head ? [unit.head] : []} />
                <Officers label="Leads" emails={unit.leads} />
                <Count ms="auto">{strengthOf(members)}</Count>
              </Flex>
              {members.length > 0 && <Roster members={members} units={firm.units} />}
            </Panel>
          </Section>
        );
      })}
      {unplaced.length > 0 && (
        <Section title="On no roster">
          <Panel>
            <Roster members={unplaced} units={firm.units} />
          </Panel>
        </Section>
      )}
      {dialog && <UnitDialog {...dialog} users={users} onClose={() => setDialog(undefined)} />}
    </PageBody>
  );
}
