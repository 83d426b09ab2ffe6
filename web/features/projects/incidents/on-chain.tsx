import { Input, Span } from '@chakra-ui/react';
import { Copy } from 'lucide-react';
import { type Control, useController } from 'react-hook-form';
import type { ProjectPatch } from '#shared/contracts/project.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import {
  type Address,
  explorerUrl,
  incidentChains,
  type Transaction,
} from '#shared/domain/projects/incident.ts';
import { optionLabel } from '#shared/domain/projects/project-options.ts';
import { useProject } from '#web/api/project.ts';
import { Lines, ProjectSection } from '#web/components/projects/project-section.tsx';
import { IconButton } from '#web/ui/button.tsx';
import { copy } from '#web/ui/copy.ts';
import { ExternalLink } from '#web/ui/external-link.tsx';
import { Field } from '#web/ui/form/field.tsx';
import { SelectField, TextField } from '#web/ui/form/fields.tsx';
import { Rows } from '#web/ui/form/rows.tsx';
import { readExplorerLink } from './explorer-link.ts';

type OnChainField = 'transactions' | 'addresses';

const chains = keysOf(incidentChains);

/** Pasting an explorer's link fills in both the id and the chain. */
function ItemInputs({
  control,
  field,
  index,
}: {
  control: Control<ProjectPatch>;
  field: OnChainField;
  index: number;
}) {
  const chain = useController({ control, name: `${field}.${index}.chain` }).field;
  const id =
    field === 'transactions'
      ? ({ name: `transactions.${index}.hash`, label: 'Hash' } as const)
      : ({ name: `addresses.${index}.address`, label: 'Address' } as const);
  return (
    <>
      <Field control={control} {...id} hideLabel>
        {(input) => (
          <Input
            {...input}
            value={String(input.value)}
            placeholder="0x…, or an explorer's link"
            fontFamily="mono"
            fontSize="xs"
            autoComplete="off"
            spellCheck={false}
            onChange={({ target }) => {
              const link = readExplorerLink(target.value);
              if (link) chain.onChange(link.chain);
              input.onChange(link?.id ?? target.value);
            }}
          />
        )}
      </Field>
      <SelectField
        control={control}
        name={chain.name}
        label="Chain"
        options={chains.map((value) => ({ value, label: optionLabel(value) }))}
        hideLabel
      />
      <TextField
        control={control}
        name={`${field}.${index}.note`}
        label="Note"
        placeholder="Note"
        hideLabel
      />
    </>
  );
}

function Item({ item }: { item: Transaction | Address }) {
  const [what, id] = 'hash' in item ? ['Hash', item.hash] : ['Address', item.address];
  // An address shows whole, since attackers make lookalikes that share their ends.
  const shown = 'hash' in item ? `${id.slice(0, 22)}…${id.slice(-19)}` : id;
  return (
    <li>
      <Span w="4.25rem" flexShrink="0" color="fg.muted">
        {optionLabel(item.chain)}
      </Span>
      <ExternalLink href={explorerUrl(item)} flexShrink="0" fontFamily="mono" fontSize="xs">
        {shown}
      </ExternalLink>
      <Span flex="1" minW="0" py="2" overflowWrap="anywhere">
        {item.note}
      </Span>
      <IconButton
        size="2xs"
        variant="ghost"
        me="-1.5"
        color="fg.subtle"
        aria-label={`Copy ${what.toLowerCase()}`}
        onClick={() => copy(id, what)}
      >
        <Copy />
      </IconButton>
    </li>
  );
}

/** An incident's transactions or addresses, each linked to its chain's explorer. */
export function OnChain({ field }: { field: OnChainField }) {
  const { platform, [field]: items = [] } = useProject();
  const chain = chains.find((name) => platform.includes(name)) ?? 'ethereum';
  const blank = () => (field === 'transactions' ? { hash: '', chain } : { address: '', chain });
  return (
    <ProjectSection
      field={field}
      first={{ [field]: [blank()] }}
      inputs={(control) => (
        <Rows
          control={control}
          name={field}
          noun={field === 'transactions' ? 'transaction' : 'address'}
          columns="3fr 7.5rem 2fr"
          blank={blank}
        >
          {(index) => <ItemInputs control={control} field={field} index={index} />}
        </Rows>
      )}
    >
      <Lines>
        {items.map((item, index) => (
          <Item key={index} item={item} />
        ))}
      </Lines>
    </ProjectSection>
  );
}
