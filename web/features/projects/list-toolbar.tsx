import { Spacer } from '@chakra-ui/react';
import { type ReactNode, useRef } from 'react';
import { firmApi } from '#shared/contracts/people.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { incidentStages } from '#shared/domain/projects/incident.ts';
import { projectOptions } from '#shared/domain/projects/project-options.ts';
import { projectStatuses, statusGroups } from '#shared/domain/projects/project-status.ts';
import { useColleagues } from '#web/api/people.ts';
import { useApi } from '#web/api/queries.ts';
import { Filter, Toggle } from '#web/components/projects/url-filter.tsx';
import { Button } from '#web/ui/button.tsx';
import { useHotkeys } from '#web/ui/hotkeys.ts';
import { type Option, optionsOf, SearchInput } from '#web/ui/inputs.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { useUrlState } from '#web/ui/url-state.ts';
import { ANY_STATUS, type FilterName, filterNames } from './list-filters.ts';
import { labelled, typeOptions, type Variety } from './variety.ts';

const offered: Record<Variety, FilterName[]> = {
  project: ['type', 'unit', 'person', 'category'],
  incident: ['stage', 'unit', 'person', 'category'],
  template: ['type'],
};

function StatusFilter({ variety }: { variety: Variety }) {
  if (variety === 'template')
    return <Filter name="status" placeholder="In use" options={optionsOf(projectStatuses, ['deleted'])} />;
  return (
    <Filter
      name="status"
      placeholder="Open"
      options={[{ value: ANY_STATUS, label: 'Any status' }]}
      groups={{ Groups: labelled(keysOf(statusGroups)), Statuses: optionsOf(projectStatuses) }}
    />
  );
}

export const noFilters = Object.fromEntries(filterNames.map((name) => [name, undefined]));

interface ListToolbarProps {
  variety: Variety;
  onEnter: () => void;
  /** Shown at the far end. */
  children: ReactNode;
}

export function ListToolbar({ variety, onEnter, children }: ListToolbarProps) {
  const [params, set] = useUrlState();
  const search = useRef<HTMLInputElement>(null);
  const units = useApi(firmApi.get, {}).data?.units ?? [];
  const options: Partial<Record<FilterName, Option[]>> = {
    type: typeOptions(variety),
    stage: optionsOf(incidentStages),
    unit: units.map(({ name }) => ({ value: name, label: name })),
    person: useColleagues().map(({ email, name }) => ({ value: email, label: name })),
    category: labelled(projectOptions[variety === 'incident' ? 'incident' : 'pentest'].tags),
  };
  useHotkeys({ '/': () => search.current?.focus() });

  return (
    <Toolbar flexWrap="wrap" gap="1.5" py="1.5">
      <SearchInput
        ref={search}
        maxW="52"
        label={`Search ${variety}s`}
        value={params.get('q') ?? ''}
        onChange={(q) => set({ q })}
        onEnter={onEnter}
      />
      <StatusFilter variety={variety} />
      {offered[variety].map((name) => (
        <Filter key={name} name={name} options={options[name] ?? []} />
      ))}
      <Toggle name="mine">Mine</Toggle>
      {filterNames.some((name) => params.get(name)) && (
        <Button size="xs" variant="ghost" color="fg.muted" onClick={() => set(noFilters)}>
          Clear
        </Button>
      )}
      <Spacer />
      {children}
    </Toolbar>
  );
}
