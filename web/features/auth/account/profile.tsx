import { DataList } from '@chakra-ui/react';
import { History } from 'lucide-react';
import { Link } from 'react-router';
import { countOf } from '#shared/domain/common/format.ts';
import { titlesOf } from '#shared/domain/people/people-labels.ts';
import { useMe } from '#web/api/people.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { Panel, Section } from '#web/ui/page.tsx';

export function Profile() {
  const me = useMe();
  const facts = {
    Name: me.name,
    'E-mail': me.email,
    'Also known as': me.addresses.slice(1).join(', '),
    Unit: me.unit || 'None',
    Capacity: `${countOf(me.capacity, 'day')} a week`,
    Roles: titlesOf(me).join(', '),
  };
  const activity = (
    <Button asChild size="xs">
      <Link to={paths.person(me.email)}>
        <History /> My activity
      </Link>
    </Button>
  );
  return (
    <Section title="Profile" actions={activity}>
      <Panel p="3">
        <DataList.Root orientation="horizontal" gap="2.5">
          {Object.entries(facts)
            .filter(([, value]) => value)
            .map(([label, value]) => (
              <DataList.Item key={label}>
                <DataList.ItemLabel>{label}</DataList.ItemLabel>
                <DataList.ItemValue overflowWrap="anywhere">{value}</DataList.ItemValue>
              </DataList.Item>
            ))}
        </DataList.Root>
      </Panel>
    </Section>
  );
}
