import { type Finding, findingLabels } from '#shared/domain/findings/finding.ts';
import { Preset } from '#shared/domain/findings/preset.ts';
import { libraryTexts } from '#shared/domain/findings/texts.ts';
import { ProjectContext } from '#web/api/project.ts';
import { MarkdownField } from '#web/components/editing/markdown-field.tsx';
import { TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { Notice } from '#web/ui/states.tsx';
import { useSavePreset } from './mutations.ts';

/** Copies a finding to the library, once its text has been made general. */
export function SavePresetDialog({ finding, onClose }: { finding: Finding; onClose: () => void }) {
  const form = useZodForm(Preset, finding);
  const save = useSavePreset();
  return (
    <FormDialog
      size="lg"
      title="Save to the library"
      action="Save to library"
      form={form}
      onSubmit={(preset) => save(preset).then(onClose)}
      onClose={onClose}
    >
      <Notice tone="info">
        Everyone in the firm can read the library, so take out what belongs to this client. Locations, files
        and internal fields stay behind.
      </Notice>
      <TextField control={form.control} name="title" label={findingLabels.title} required />
      {/* Without the project, whose attachments the library's readers couldn't open. */}
      <ProjectContext value={undefined}>
        {libraryTexts
          .filter((name) => finding[name])
          .map((name) => (
            <MarkdownField key={name} control={form.control} name={name} label={findingLabels[name]} />
          ))}
      </ProjectContext>
    </FormDialog>
  );
}
