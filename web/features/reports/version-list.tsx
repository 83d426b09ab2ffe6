import { Flex, Link, Span, Stack, Text } from '@chakra-ui/react';
import { Link as RouterLink } from 'react-router';
import { countOf } from '#shared/domain/common/format.ts';
import type { VersionHeader } from '#shared/domain/reports/report.ts';
import { reportTypes } from '#shared/domain/reports/report-labels.ts';
import { useNameOf } from '#web/api/people.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { Panel } from '#web/ui/page.tsx';
import { Time } from '#web/ui/time.tsx';
import { PublishLink } from './publish-link.tsx';
import { useVersions } from './queries.ts';
import { Signature, SignOffButton, SignOffTag } from './sign-off.tsx';
import { VersionFiles } from './version-files.tsx';

function Version({ header }: { header: VersionHeader }) {
  const { pid, version, type, findingCount, creator, created, editionOf } = header;
  const nameOf = useNameOf();
  return (
    <Stack as="li" aria-label={`Version ${version}`} gap="2" p="3">
      <Stack gap="0.5" textStyle="xs" color="fg.muted">
        <Flex align="center" justify="space-between" gap="2" textStyle="sm">
          <Link asChild display="block" color="fg" truncate>
            <RouterLink to={paths.version(pid, version)}>
              <Span fontWeight="semibold" color="accent.fg">
                Version {version}
              </Span>{' '}
              · {editionOf ? `Public edition of ${editionOf}` : reportTypes[type].label}
            </RouterLink>
          </Link>
          <SignOffTag header={header} />
        </Flex>
        <Text>
          {countOf(findingCount, 'finding')} · {nameOf(creator)}, <Time at={created} />
        </Text>
        <Text _empty={{ display: 'none' }}>
          <Signature header={header} />
        </Text>
        {version > 1 && (
          <Link asChild alignSelf="start">
            <RouterLink to={paths.version(pid, version, editionOf ?? version - 1)}>What changed</RouterLink>
          </Link>
        )}
      </Stack>
      <VersionFiles header={header} />
      {(header.signable ?? type !== 'final') && <SignOffButton header={header} size="xs" alignSelf="start" />}
    </Stack>
  );
}

export function VersionList() {
  return (
    <Loaded query={useVersions()}>
      {(headers) =>
        headers.length === 0 ? (
          <Text color="fg.muted">
            None yet. A version freezes the report and its findings, numbers them, and makes the files for the
            client.
          </Text>
        ) : (
          <Stack gap="2">
            <Panel as="ul" bg="bg" divideY="1px">
              {headers.map((header) => (
                <Version key={header.version} header={header} />
              ))}
            </Panel>
            <PublishLink />
          </Stack>
        )
      }
    </Loaded>
  );
}
