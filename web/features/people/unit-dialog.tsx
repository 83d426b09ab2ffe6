import { firmApi } from '#shared/contracts/people.ts';
import { type Firm, Unit } from '#shared/domain/people/firm.ts';
import type { User } from '#shared/domain/people/people.ts';
import { api } from '#web/api/client.ts';
import { PeopleField } from '#web/components/people/people-field.tsx';
import { SelectField, TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { optionsOfPeople, useSaveFirm } from './queries.ts';
import { editUnits } from './unit-edits.ts';

/** Adds, changes or removes one unit. */
export function useSaveUnit(success: string) {
  const save = useSaveFirm(success);
  return async (opened: Firm, before?: Unit, after?: Unit) => {
    // If this fails, so will the save, which says why.
    const latest = await api.call(firmApi.get).catch(() => opened);
    return save(...editUnits(opened, latest, before, after));
  };
}

interface Props {
  /** As it was when the dialog opened. */
  firm: Firm;
  users: User[];
  unit?: Unit;
  onClose: () => void;
}

export function UnitDialog({ firm, users, unit, onClose }: Props) {
  const isFree = (name: string) =>
    firm.units.every((other) => other === unit || other.name.toLowerCase() !== name.toLowerCase());
  const form = useZodForm(
    Unit.extend({ name: Unit.shape.name.refine(isFree, 'Another unit has this name') }),
    unit ?? { name: '', head: null, leads: [] },
  );
  const save = useSaveUnit(unit ? 'Unit Updated' : 'Unit Added');
  const { control } = form;
  return (
    <FormDialog
      title={unit ? `Edit ${unit.name}` : 'Add a unit'}
      action={unit ? 'Save' : 'Add unit'}
      form={form}
      onClose={onClose}
      onSubmit={async (values) => (await save(firm, unit, values)) && onClose()}
    >
      <TextField
        control={control}
        name="name"
        label="Name"
        required
        hint={unit && 'Its people, projects and figures follow a new name.'}
      />
      <SelectField
        control={control}
        name="head"
        label="Head"
        placeholder="No head"
        hint="Sees the unit's projects and its people's activity."
        options={optionsOfPeople(users)}
      />
      <PeopleField
        control={control}
        name="leads"
        label="Leads"
        hint="See and edit the unit's projects, and may override their status."
      />
    </FormDialog>
  );
}
