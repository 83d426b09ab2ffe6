import { Flex, Menu, Portal, Stack } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { versionApi } from '#shared/contracts/report.ts';
import {
  exportFormats,
  type RenderedFormat,
  renderedFormats,
  type VersionHeader,
} from '#shared/domain/reports/report.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useMay } from '#web/api/project.ts';
import { Button } from '#web/ui/button.tsx';
import { Spinner } from '#web/ui/spinner.tsx';
import { Notice } from '#web/ui/states.tsx';
import { useDownload } from './download.ts';

const names: Record<RenderedFormat, string> = { pdf: 'PDF', docx: 'Word', md: 'Markdown' };

function JsonMenu({ header }: { header: VersionHeader }) {
  const download = useDownload(header, 'json');
  return (
    <Menu.Root lazyMount onSelect={({ value }) => download.mutate(value === 'internal')}>
      <Menu.Trigger asChild>
        <Button size="xs" variant="ghost" aria-label="Download JSON" loading={download.isPending}>
          JSON
        </Button>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content>
            <Menu.Item value="client">For the client</Menu.Item>
            <Menu.Item value="internal">With internal notes</Menu.Item>
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}

function DownloadButton({ header, format }: { header: VersionHeader; format: RenderedFormat }) {
  const download = useDownload(header, format);
  const status = header[format];
  const isMain = format === 'pdf';
  return (
    <Button
      size="xs"
      variant={isMain ? 'outline' : 'ghost'}
      aria-label={`Download ${names[format]}`}
      title={
        { ready: `${header.name}.${format}`, rendering: 'Rendering…', failed: "It couldn't be made" }[status]
      }
      disabled={status !== 'ready'}
      loading={download.isPending}
      onClick={() => download.mutate(false)}
    >
      {isMain && (status === 'rendering' ? <Spinner size="small" /> : <Download />)}
      {names[format]}
    </Button>
  );
}

/** A version's downloads, and for any that couldn't be made, the cause and a way to try again. */
export function VersionFiles({ header }: { header: VersionHeader }) {
  const mayRetry = useMay('author');
  const retry = useApiMutation(versionApi.retry, { failure: 'Retry Failed', invalidates: [versionApi.list] });
  const failed = renderedFormats.filter((format) => header[format] === 'failed');
  return (
    <>
      {failed.length > 0 && (
        <Notice tone="error">
          <Stack align="start" gap="1.5">
            {failed.map((format) => (
              <p key={format}>
                The {exportFormats[format].label} couldn't be made. {header[`${format}Error`]}
              </p>
            ))}
            {mayRetry && (
              <Button
                size="xs"
                bg="bg"
                loading={retry.isPending}
                onClick={() => retry.mutate({ params: { pid: header.pid, version: String(header.version) } })}
              >
                Try again
              </Button>
            )}
          </Stack>
        </Notice>
      )}
      <Flex wrap="wrap" gap="0.5">
        {renderedFormats.map((format) => (
          <DownloadButton key={format} header={header} format={format} />
        ))}
        <JsonMenu header={header} />
      </Flex>
    </>
  );
}
