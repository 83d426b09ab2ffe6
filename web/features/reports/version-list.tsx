import { Button, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { versionApi } from '#shared/contracts/report.ts';
import { countOf } from '#shared/domain/format.ts';
import { reportTypes, type VersionHeader } from '#shared/domain/report.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { useApiList } from '#web/api/queries.ts';
import { confirm } from '#web/ui/dialog.tsx';
import { Panel } from '#web/ui/page.tsx';
import { Loaded, Notice } from '#web/ui/states.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { Time } from '#web/ui/time.tsx';
import { useDownload } from './download.ts';

function SignOff({ header: { pid, version, name } }: { header: VersionHeader }) {
  const signOff = useApiMutation(versionApi.signOff, {
    success: 'Version Signed Off',
    failure: 'Sign-off Failed',
    invalidates: [versionApi.list],
  });
  async function sign() {
    const message = `You vouch for ${name} as it was when it was made. This can't be undone.`;
    if (await confirm({ title: `Sign off version ${version}?`, message, action: 'Sign off' }))
      signOff.mutate({ params: { pid, version: String(version) } });
  }
  return (
    <Button size="xs" ms="auto" loading={signOff.isPending} onClick={sign}>
      Sign off
    </Button>
  );
}

function Version({ header }: { header: VersionHeader }) {
  const { version, name, type, findingCount, creator, created, signedBy, signedAt, pdf: rendering } = header;
  const nameOf = useNameOf();
  const maySign = useMay('sign-off');
  const pdf = useDownload(header, 'pdf');
  const json = useDownload(header, 'json');
  const signed = header.signOff === 'signedoff';
  return (
    <Stack as="li" aria-label={`Version ${version}`} gap="2" p="3">
      <div>
        <Flex align="center" gap="2">
          <Text flex="1" truncate title={name}>
            <Span fontWeight="semibold">Version {version}</Span> · {reportTypes[type].label}
          </Text>
          <Tag color={signed ? 'green' : 'transparent'}>{signed ? 'Signed off' : 'Unsigned'}</Tag>
        </Flex>
        <Text mt="0.5" textStyle="xs" color="fg.muted">
          {countOf(findingCount, 'finding')} · {nameOf(creator)}, <Time at={created} />
        </Text>
        {signedBy && signedAt && (
          <Text mt="0.5" textStyle="xs" color="fg.muted">
            Signed by {nameOf(signedBy)}, <Time at={signedAt} />
          </Text>
        )}
      </div>
      {rendering === 'failed' && <Notice tone="error">The PDF couldn't be made. {header.pdfError}</Notice>}
      <Flex gap="1.5">
        {rendering !== 'failed' && (
          <Button
            size="xs"
            minW="32"
            loading={rendering === 'rendering' || pdf.isPending}
            loadingText={pdf.isPending ? undefined : 'Rendering…'}
            onClick={() => pdf.mutate()}
          >
            <Download /> Download PDF
          </Button>
        )}
        <Button
          size="xs"
          variant="ghost"
          aria-label="Download JSON"
          loading={json.isPending}
          onClick={() => json.mutate()}
        >
          JSON
        </Button>
        {maySign && !signed && <SignOff header={header} />}
      </Flex>
    </Stack>
  );
}

export function VersionList() {
  const versions = useApiList(
    versionApi.list,
    { params: { pid: useProject().pid } },
    { refetchInterval: ({ state }) => (state.data?.some(({ pdf }) => pdf === 'rendering') ? 1_000 : false) },
  );
  return (
    <Loaded query={versions}>
      {(headers) =>
        headers.length === 0 ? (
          <Text color="fg.muted">
            None yet. A version freezes the report and its findings, numbers them, and makes the PDF.
          </Text>
        ) : (
          <Panel as="ul" bg="bg" divideY="1px">
            {headers.map((header) => (
              <Version key={header.version} header={header} />
            ))}
          </Panel>
        )
      }
    </Loaded>
  );
}
