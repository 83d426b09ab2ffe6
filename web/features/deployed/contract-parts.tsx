import { Code, Link, Span, Stack, Text } from '@chakra-ui/react';
import { Link as RouterLink } from 'react-router';
import { groupBy } from '#shared/domain/common/figures.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { type DeployedContract, type DeployedPart, standings } from '#shared/domain/deployed/deployed.ts';
import { fileId } from '#shared/domain/sources/location.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { DiffView } from '#web/components/sources/diff-view.tsx';
import { Fold } from '#web/ui/fold.tsx';
import { Panel, Section } from '#web/ui/page.tsx';
import { Tag } from '#web/ui/tag.tsx';

const roles = {
  contract: 'Contract',
  proxy: 'Proxy',
  implementation: 'Implementation',
  library: 'Linked library',
};

function Counterpart({ pid, audited }: { pid: string; audited: DeployedPart['audited'] }) {
  if (!audited) return 'Neither the audited source nor a known library has this code.';
  const { source, path, line, inScope } = audited;
  return (
    <>
      The audited source has it in{' '}
      <Link asChild>
        <RouterLink to={paths.location(pid, { file: fileId(source, path), start: { line }, end: { line } })}>
          {path}
        </RouterLink>
      </Link>
      {inScope ? '.' : ', which was out of scope.'}
    </>
  );
}

function PartRow({ pid, part }: { pid: string; part: DeployedPart }) {
  const { name, kind, path, standing, audited, library, note, diff } = part;
  return (
    <Fold
      startsOpen={standing === 'changed'}
      summary={
        <>
          <Span fontWeight="medium" truncate>
            {name}
          </Span>
          <Span flex="1" color="fg.muted" truncate>
            {kind} in {path}
          </Span>
          <Tag color={standings[standing].color}>{standings[standing].label}</Tag>
        </>
      }
    >
      <Stack px="4" pb="4" gap="2">
        <Text color="fg.muted" overflowWrap="anywhere">
          <Counterpart pid={pid} audited={audited} /> {library && `The deployed code is that of ${library}.`}{' '}
          {note}
        </Text>
        {diff && (diff.hunks.length > 0 || diff.omitted) && (
          <DiffView diff={diff} before="Audited" after="Deployed" />
        )}
      </Stack>
    </Fold>
  );
}

/** All that is at one address. Libraries are many and dull, so each release takes one row. */
export function ContractParts({ pid, contract }: { pid: string; contract: DeployedContract }) {
  const { role, name = '', address, provider, parts } = contract;
  const isLibrary = ({ standing }: DeployedPart) => standing === 'library';
  const releases = groupBy(parts.filter(isLibrary), ({ library = '' }) => library);
  return (
    <Section
      title={`${roles[role]} ${name}`.trim()}
      actions={
        <Span textStyle="xs" color="fg.muted">
          <Code variant="plain">{address}</Code> from {provider}
        </Span>
      }
    >
      <Panel as="ul" divideY="1px" divideColor="border.muted">
        {parts.map((part, index) => !isLibrary(part) && <PartRow key={index} pid={pid} part={part} />)}
        {[...releases].map(([release, members]) => (
          <Fold
            key={release}
            summary={
              <>
                <Span fontWeight="medium">{release}</Span>
                <Span flex="1" color="fg.muted">
                  {countOf(members.length, 'declaration')}
                </Span>
                <Tag color={standings.library.color}>{standings.library.label}</Tag>
              </>
            }
          >
            <Text px="4" pb="4" color="fg.muted">
              {members.map((part) => part.name).join(', ')}
            </Text>
          </Fold>
        ))}
      </Panel>
    </Section>
  );
}
