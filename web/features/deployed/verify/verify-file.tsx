import { Center, Code, Stack, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { BadgeCheck, FileClock, FileSearch, FileX } from 'lucide-react';
import { createClient } from '#shared/contracts/client.ts';
import { type Issued, issuedApi } from '#shared/contracts/deployed.ts';
import { exportFormats } from '#shared/domain/reports/report.ts';
import { reportTypes } from '#shared/domain/reports/report-labels.ts';
import { DropZone } from '#web/ui/drop-zone.tsx';
import { Loading, Notice } from '#web/ui/states.tsx';
import { reasonOf } from '#web/ui/toast.tsx';

const anyone = createClient({ baseUrl: '', token: () => undefined });

async function ask(file: File) {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer()));
  const sha256 = [...digest].map((byte) => byte.toString(16).padStart(2, '0')).join('');
  return { name: file.name, sha256, answer: await anyone.call(issuedApi.get, { query: { sha256 } }) };
}

function wordsFor(answer: Issued) {
  if (!answer.issued) {
    const text =
      'No report on record has exactly these bytes. Editing a file, or saving it anew in a viewer, changes them. Ask the auditors for the original.';
    return { icon: FileX, color: 'red', title: 'Not a report that we know', text };
  }
  const { firm, project, type, version, format, signedOff } = answer;
  const text = `This is the unchanged ${exportFormats[format].label} of "${project}: ${reportTypes[type].label}", version\u00a0${version}.`;
  return signedOff
    ? { icon: BadgeCheck, color: 'green', title: `Issued by ${firm}, and signed off`, text }
    : { icon: FileClock, color: 'gold', title: `Made by ${firm}, but not signed off`, text };
}

function Answer({ name, sha256, answer }: Awaited<ReturnType<typeof ask>>) {
  const { icon: Icon, color, title, text } = wordsFor(answer);
  return (
    <Stack direction="row" colorPalette={color} gap="3" p="4" borderWidth="1px" borderRadius="l3" bg="bg">
      <Center boxSize="10" flexShrink="0" borderRadius="l3" bg="colorPalette.subtle" color="colorPalette.fg">
        <Icon />
      </Center>
      <Stack gap="1" minW="0" overflowWrap="anywhere">
        <Text textStyle="md" fontWeight="semibold">
          {title}
        </Text>
        <Text>{text}</Text>
        <Text textStyle="xs" color="fg.muted">
          The SHA-256 of {name} is{' '}
          <Code variant="plain" color="inherit" px="0" wordBreak="break-all">
            {sha256}
          </Code>
        </Text>
      </Stack>
    </Stack>
  );
}

/** Hashes a file in the browser, and asks whether the firm issued it. */
export function VerifyFile() {
  const { mutate, data, error, isPending } = useMutation({ mutationFn: ask });
  return (
    <Stack w="full" maxW="xl" mt="5" gap="4">
      <DropZone
        icon={FileSearch}
        title="Drop the report here"
        description="A PDF, Word or Markdown file. It stays on your computer: only its hash is sent."
        onFile={mutate}
      />
      {error && <Notice tone="error">The file could not be checked. {reasonOf(error)}</Notice>}
      {isPending && <Loading />}
      <div aria-live="polite">{data && <Answer {...data} />}</div>
    </Stack>
  );
}
