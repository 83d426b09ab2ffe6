import { Box, Flex, Link, Span, Text } from '@chakra-ui/react';
import { ArrowUpRight, Pencil, X } from 'lucide-react';
import { useState } from 'react';
import { Link as RouterLink, useNavigate } from 'react-router';
import { projectLabels } from '#shared/domain/projects/project.ts';
import { quoteLabels } from '#shared/domain/quotes/quote.ts';
import { platforms, type Source, selectedSources, sourceLabel } from '#shared/domain/sources/source.ts';
import { useEngagement, useMay } from '#web/api/project.ts';
import { useSaveSources } from '#web/api/save-sources.ts';
import { useSnapshot } from '#web/api/source.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Lines } from '#web/components/projects/project-section.tsx';
import { causeOf, FetchTag, RetryFetch } from '#web/components/sources/fetch-status.tsx';
import { IconButton } from '#web/ui/button.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { confirm } from '#web/ui/dialog.tsx';
import { ExternalLink } from '#web/ui/external-link.tsx';
import { AddButton } from '#web/ui/form/rows.tsx';
import { Section } from '#web/ui/page.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { SourceDialog } from './source-dialog.tsx';

function SourceLine({ source }: { source: Source }) {
  const engagement = useEngagement();
  const mayEdit = useMay('edit');
  const { save, saveNow, isPending } = useSaveSources();
  const [describing, setDescribing] = useState(false);
  const label = [sourceLabel(source), source.prefix].filter(Boolean).join(' / ');
  const snapshot = useSnapshot(source).data;
  const cause = snapshot && causeOf(snapshot);
  const isOnlyOne = source.selected && selectedSources(engagement.sources).length === 1;

  const replacedBy = (...replacements: Source[]) => ({
    sources: engagement.sources.flatMap((other) => (other === source ? replacements : other)),
  });
  const replace = (...replacements: Source[]) => saveNow(engagement, replacedBy(...replacements));
  const describe = (text: string) =>
    save(engagement, replacedBy({ ...source, description: text || undefined }));

  async function remove() {
    const message = engagement.qid
      ? `${label} will no longer be counted.`
      : `The findings in ${label} stay, but its code can no longer be opened here.`;
    if (await confirm({ title: 'Remove this source?', message, action: 'Remove', danger: true })) replace();
  }

  return (
    <li>
      <CheckBox
        aria-label={`Select ${label}`}
        title={isOnlyOne ? 'One source is always selected' : 'The scope and checks follow selected sources'}
        checked={source.selected}
        disabled={!mayEdit || isOnlyOne || isPending}
        onChange={() => replace({ ...source, selected: !source.selected })}
      />
      <Box flex="1" minW="0" py="2">
        <Flex gap="3">
          <Link asChild display="block" truncate title={label}>
            <RouterLink to={paths.code(engagement, { source: source.sid })}>{label}</RouterLink>
          </Link>
          <Span flex="1" truncate color="fg.muted" title={source.description}>
            {source.description}
          </Span>
        </Flex>
        {cause && (
          <Text textStyle="xs" color="fg.muted" overflowWrap="anywhere">
            {cause}
          </Text>
        )}
      </Box>
      {snapshot?.status === 'failed' && <RetryFetch source={source} size="2xs" />}
      {snapshot && <FetchTag status={snapshot.status} />}
      {source.url && (
        <ExternalLink
          href={source.url}
          aria-label={`Open ${label} at its host`}
          flexShrink="0"
          color="fg.muted"
        >
          <ArrowUpRight />
        </ExternalLink>
      )}
      <Tag>{platforms[source.platform].label}</Tag>
      {mayEdit && (
        <IconButton
          size="2xs"
          variant="ghost"
          me="-2"
          color="fg.subtle"
          aria-label={`Describe ${label}`}
          title="Describe"
          onClick={() => setDescribing(true)}
        >
          <Pencil />
        </IconButton>
      )}
      {describing && (
        <SourceDialog
          label={label}
          description={source.description}
          onSave={describe}
          onClose={() => setDescribing(false)}
        />
      )}
      {mayEdit && (
        <IconButton
          size="2xs"
          variant="ghost"
          me="-1.5"
          color="fg.subtle"
          aria-label={`Remove ${label}`}
          disabled={isPending}
          onClick={remove}
        >
          <X />
        </IconButton>
      )}
    </li>
  );
}

/** Selects, describes and removes sources. They are added in the Code tab. */
export function SourcesSection() {
  const engagement = useEngagement();
  const { qid, type, sources } = engagement;
  const mayEdit = useMay('edit');
  const navigate = useNavigate();
  const title = qid ? quoteLabels.sources : projectLabels(type).sources;
  if (sources.length === 0) {
    return (
      mayEdit && (
        <AddButton order="1" aria-label={`Add ${title}`} onClick={() => navigate(paths.code(engagement))}>
          {title}
        </AddButton>
      )
    );
  }
  return (
    <Section title={title}>
      <Lines>
        {sources.map((source) => (
          <SourceLine key={source.sid} source={source} />
        ))}
      </Lines>
    </Section>
  );
}
