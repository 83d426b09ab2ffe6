import { chakra, Flex, Input, SimpleGrid, Stack } from '@chakra-ui/react';
import { type Control, useWatch } from 'react-hook-form';
import { reportTypes } from '#shared/domain/reports/report-labels.ts';
import {
  reportSettingsLabels as labels,
  type ReportSettingsFields,
} from '#shared/domain/reports/report-settings.ts';
import { ReportCover } from '#web/components/reports/report-cover.tsx';
import { Button } from '#web/ui/button.tsx';
import { chooseFiles } from '#web/ui/file-input.ts';
import { Field } from '#web/ui/form/field.tsx';
import { TextField } from '#web/ui/form/fields.tsx';
import { Panel } from '#web/ui/page.tsx';
import { toast } from '#web/ui/toast.tsx';

/** Sharp at the size that a cover prints it, and well within the limit for a logo. */
const BOX = { width: 900, height: 240 };

/** Any picture that the browser can read, SVG included, as a PNG data URL of a logo's size. */
async function logoFrom(file: File): Promise<string> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
  } catch {
    throw new Error(`${file.name} can't be read as a picture. Use a PNG, JPEG, WebP or SVG file.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const fit = Math.min(BOX.width / image.width, BOX.height / image.height);
  const scale = file.type === 'image/svg+xml' ? fit : Math.min(fit, 1);
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL('image/png');
}

type Controlled = { control: Control<ReportSettingsFields> };

function ColorField({ control, name }: Controlled & { name: 'accentColor' | 'coverColor' }) {
  return (
    <Field control={control} name={name} label={labels[name]}>
      {({ value, ...field }) => (
        <Flex gap="1.5" w="full">
          <chakra.input
            type="color"
            aria-label={`Pick the ${labels[name].toLowerCase()}`}
            value={String(value)}
            onChange={field.onChange}
            boxSize="8"
            flexShrink="0"
            p="0.5"
            borderWidth="1px"
            borderColor="border.emphasized"
            borderRadius="l2"
            cursor="pointer"
            css={{
              '&::-webkit-color-swatch-wrapper': { p: '0' },
              '&::-webkit-color-swatch': { border: 'none', borderRadius: 'l1' },
            }}
          />
          <Input {...field} value={String(value)} fontFamily="mono" autoComplete="off" />
        </Flex>
      )}
    </Field>
  );
}

function LogoField({ control }: Controlled) {
  const choose = (onChange: (logo: string) => void) =>
    chooseFiles(
      ([file]) => file && logoFrom(file).then(onChange, (error) => toast.failure('Logo Not Changed', error)),
      'image/*',
    );
  return (
    <Field
      control={control}
      name="logo"
      label={labels.logo}
      hint="Any picture. On the cover it stands on white, in place of the name."
    >
      {({ value, onChange }) => (
        <Flex gap="1.5">
          <Button onClick={() => choose(onChange)}>{value ? 'Replace logo' : 'Choose a logo'}</Button>
          {value && (
            <Button variant="ghost" onClick={() => onChange('')}>
              Remove logo
            </Button>
          )}
        </Flex>
      )}
    </Field>
  );
}

/** The name, logo and colours, beside a cover that wears them. */
export function LookFields({ control, firmName }: Controlled & { firmName: string }) {
  const [name, logo, accentColor, coverColor] = useWatch({
    control,
    name: ['name', 'logo', 'accentColor', 'coverColor'],
  });
  return (
    <SimpleGrid columns={2} gap="6" alignItems="start">
      <Stack gap="4">
        <TextField control={control} name="name" label={labels.name} placeholder={firmName} />
        <LogoField control={control} />
        <Flex gap="3">
          <ColorField control={control} name="coverColor" />
          <ColorField control={control} name="accentColor" />
        </Flex>
      </Stack>
      <Panel role="figure" aria-label="Sample cover">
        <ReportCover
          settings={{ logo, accentColor, coverColor }}
          firm={name || firmName}
          subject="Sample Project"
          title={reportTypes.final.label}
          facts={{ 'Prepared For': 'Sample Client', Version: '1' }}
        />
      </Panel>
    </SimpleGrid>
  );
}
