import { Flex, Link, Span, Stack, Text } from '@chakra-ui/react';
import { Link as RouterLink } from 'react-router';
import { countOf } from '#shared/domain/format.ts';
import { reportTypes, type VersionHeader } from '#shared/domain/report.ts';
import { useNameOf } from '#web/api/people.ts';
import { Panel } from '#web/ui/page.tsx';
import { paths } from '#web/ui/paths.ts';
import { Loaded } from '#web/ui/states.tsx';
import { Time } from '#web/ui/time.tsx';
import { useVersions } from './queries.ts';
import { Signature, SignOffButton, SignOffTag } from './sign-off.tsx';
import { VersionFiles } from './version-files.tsx';

function Version({ header }: { header: VersionHeader }) {
  const { pid, version, type, findingCount, creator, created } = header;
  const nameOf = useNameOf();
  return (
    <Stack as="li" aria-label={`Version ${version}`} gap="2" p="3">
      <Flex align="start" gap="2">
        <Stack flex="1" minW="0" gap="0.5">
          <Link asChild display="block" color="fg" truncate>
            <RouterLink to={paths.version(pid, version)}>
              <Span fontWeight="semibold" color="accent.fg">
                Version {version}
              </Span>{' '}
              · {reportTypes[type].label}
            </RouterLink>
          </Link>
          <Text textStyle="xs" color="fg.muted">
            {countOf(findingCount, 'finding')} · {nameOf(creator)}, <Time at={created} />
          </Text>
          <Flex wrap="wrap" columnGap="3" textStyle="xs" color="fg.muted" _empty={{ display: 'none' }}>
            {header.signedBy && (
              <span>
                <Signature header={header} />
              </span>
            )}
            {version > 1 && (
              <Link asChild>
                <RouterLink to={paths.version(pid, version, version - 1)}>What changed</RouterLink>
              </Link>
            )}
          </Flex>
        </Stack>
        <Stack align="end" gap="1.5">
          <SignOffTag header={header} />
          <SignOffButton header={header} size="2xs" />
        </Stack>
      </Flex>
      <VersionFiles header={header} />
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
