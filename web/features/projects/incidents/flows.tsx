import { Span } from '@chakra-ui/react';
import { ArrowRight } from 'lucide-react';
import { useProject } from '#web/api/project.ts';
import { Lines, ProjectSection } from '#web/components/projects/project-section.tsx';
import { NumberField, TextField } from '#web/ui/form/fields.tsx';
import { Rows } from '#web/ui/form/rows.tsx';
import { formatLoss } from './loss.ts';

const labels = { from: 'From', to: 'To', amount: 'Amount', asset: 'Asset', note: 'Note' };

const blank = () => ({ from: '', to: '', amount: 0, asset: '' });

function Party({ name }: { name: string }) {
  return (
    <Span truncate maxW="30%" title={name}>
      {name}
    </Span>
  );
}

/** Where the funds went, in the order in which they moved. */
export function Flows() {
  const { flows = [] } = useProject();
  return (
    <ProjectSection
      field="flows"
      first={{ flows: [blank()] }}
      inputs={(control) => (
        <Rows control={control} name="flows" noun="movement" columns="1fr 1fr 8rem 5rem 1fr" blank={blank}>
          {(index) => {
            const field = (part: keyof typeof labels) => ({
              control,
              name: `flows.${index}.${part}` as const,
              label: labels[part],
              placeholder: labels[part],
              hideLabel: true,
            });
            return (
              <>
                <TextField {...field('from')} />
                <TextField {...field('to')} />
                <NumberField {...field('amount')} error="Give an amount" />
                <TextField {...field('asset')} />
                <TextField {...field('note')} />
              </>
            );
          }}
        </Rows>
      )}
    >
      <Lines as="ol">
        {flows.map(({ from, to, amount, asset, note }, index) => (
          <li key={index}>
            <Party name={from} />
            <Span mx="-1" color="fg.subtle">
              <ArrowRight aria-label="to" />
            </Span>
            <Party name={to} />
            <Span flex="1" minW="0" py="2" color="fg.muted" overflowWrap="anywhere">
              {note}
            </Span>
            <Span flexShrink="0" fontVariantNumeric="tabular-nums">
              {formatLoss({ amount, currency: asset })}
            </Span>
          </li>
        ))}
      </Lines>
    </ProjectSection>
  );
}
