import { Circle, Flex, Separator } from '@chakra-ui/react';
import { Check } from 'lucide-react';
import { useState } from 'react';
import { keysOf } from '#shared/domain/common/fields.ts';
import { type IncidentStage, incidentStages, stageDistance } from '#shared/domain/projects/incident.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { useSaveProject } from '#web/api/save-project.ts';
import { useProjectForm } from '#web/components/projects/project-form.ts';
import { Button } from '#web/ui/button.tsx';
import { TextField } from '#web/ui/form/fields.tsx';
import { FormDialog } from '#web/ui/form/form.tsx';
import { Section } from '#web/ui/page.tsx';

const stages = keysOf(incidentStages);

function GoBackDialog({ to, onClose }: { to: IncidentStage; onClose: () => void }) {
  const { form, onSubmit } = useProjectForm([], onClose, { stage: to, reason: '' });
  return (
    <FormDialog
      size="sm"
      title={`Go back to ${incidentStages[to].label}`}
      action="Go back"
      form={form}
      onSubmit={(values) =>
        values.reason ? onSubmit(values) : form.setError('reason', { message: 'Required' })
      }
      onClose={onClose}
    >
      <TextField control={form.control} name="reason" label="Reason" required />
    </FormDialog>
  );
}

/** Forward one stage at a time, and back to any earlier one with a reason. */
export function StageStepper() {
  const project = useProject();
  const current = project.stage ?? 'case-created';
  const mayEdit = useMay('edit');
  const { saveNow, isPending } = useSaveProject();
  const [backTo, setBackTo] = useState<IncidentStage>();
  const next = stages[stages.indexOf(current) + 1];

  return (
    <Section
      title="Stage"
      actions={
        mayEdit &&
        next && (
          <Button size="xs" loading={isPending} onClick={() => saveNow(project, { stage: next })}>
            Move to {incidentStages[next].label}
          </Button>
        )
      }
    >
      <Flex as="ol" px="1.5" py="2" borderWidth="1px" borderRadius="l3" overflowX="auto">
        {stages.map((stage, index) => {
          const distance = stageDistance(current, stage);
          const { label } = incidentStages[stage];
          const goesBack = mayEdit && distance < 0;
          return (
            <Flex
              as="li"
              key={stage}
              aria-current={distance === 0 ? 'step' : undefined}
              align="center"
              flex={index > 0 ? 'auto' : 'none'}
            >
              {index > 0 && (
                <Separator flex="1" minW="2" mx="1" borderColor={distance <= 0 ? 'accent.solid' : 'border'} />
              )}
              <Button
                size="xs"
                variant="ghost"
                px="1.5"
                textStyle="sm"
                color={distance === 0 ? 'fg' : 'fg.muted'}
                title={goesBack ? `Go back to ${label}` : undefined}
                disabled={!goesBack}
                _disabled={{ opacity: 1, cursor: 'default', bg: 'transparent' }}
                onClick={() => setBackTo(stage)}
              >
                <Circle
                  aria-hidden
                  size="5"
                  textStyle="2xs"
                  bg={distance > 0 ? 'bg.muted' : distance < 0 ? 'accent.muted' : 'accent.solid'}
                  color={distance > 0 ? 'fg.muted' : distance < 0 ? 'accent.fg' : 'accent.contrast'}
                >
                  {distance < 0 ? <Check style={{ width: 12 }} /> : index + 1}
                </Circle>
                {label}
              </Button>
            </Flex>
          );
        })}
      </Flex>
      {backTo && <GoBackDialog to={backTo} onClose={() => setBackTo(undefined)} />}
    </Section>
  );
}
