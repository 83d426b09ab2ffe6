import { Box, Flex, Span, Tabs, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { keysOf } from '#shared/domain/common/fields.ts';
import type { Brief, ImportPreview, Remark } from '#shared/domain/imports/import.ts';
import { SeverityTag } from '#web/components/findings/severity-tag.tsx';
import { Count, Tag } from '#web/ui/tag.tsx';

const lists = {
  added: { label: 'To add', empty: 'This file holds nothing new.' },
  matched: { label: 'Already here', empty: 'The project has none of these findings yet.' },
  skipped: { label: 'Skipped', empty: 'Nothing in the file was skipped.' },
  warnings: { label: 'Warnings', empty: 'Nothing needs a second look.' },
};

const stateLabels = { open: undefined, dismissed: 'Stays dismissed', deleted: 'Stays deleted' };

function Row({ children }: { children: ReactNode }) {
  return (
    <Flex as="li" align="baseline" gap="3" px="1" py="2" borderBottomWidth="1px" borderColor="border.muted">
      {children}
    </Flex>
  );
}

function FindingRow({
  title,
  severity,
  where,
  places,
  state = 'open',
}: Brief & { state?: keyof typeof stateLabels }) {
  return (
    <Row>
      <Box w="24" flexShrink="0">
        <SeverityTag severity={severity} />
      </Box>
      <Box flex="1" minW="0">
        <Text fontWeight="medium" truncate title={title}>
          {title}
        </Text>
        <Flex color="fg.muted" textStyle="xs" gap="1">
          <Span truncate>{where}</Span>
          {places > 1 && <Span flexShrink="0">and {(places - 1).toLocaleString('en-US')} more</Span>}
        </Flex>
      </Box>
      {stateLabels[state] && <Tag>{stateLabels[state]}</Tag>}
    </Row>
  );
}

function RemarkRow({ place, reason }: Remark) {
  return (
    <Row>
      <Text w="36" flexShrink="0" color="fg.muted" overflowWrap="anywhere">
        {place}
      </Text>
      <Text flex="1" minW="0" overflowWrap="anywhere">
        {reason}
      </Text>
    </Row>
  );
}

/** What an import will add, match and skip. It opens on the first list that has anything. */
export function Preview({ preview }: { preview: ImportPreview }) {
  const names = keysOf(lists);
  return (
    <Tabs.Root
      defaultValue={names.find((name) => preview[name].count > 0) ?? 'added'}
      size="sm"
      colorPalette="accent"
      lazyMount
    >
      <Tabs.List>
        {names.map((name) => (
          <Tabs.Trigger key={name} value={name} px="2" me="1">
            {lists[name].label}{' '}
            {preview[name].count > 0 && (name === 'skipped' || name === 'warnings') ? (
              <Tag color="gold">{preview[name].count.toLocaleString('en-US')}</Tag>
            ) : (
              <Count>{preview[name].count.toLocaleString('en-US')}</Count>
            )}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {names.map((name) => {
        const { count, first } = preview[name];
        const rest = count - first.length;
        return (
          <Tabs.Content key={name} value={name} h="min(24rem, 45vh)" p="0" overflowY="auto">
            <ul>
              {first.map((item, index) => {
                const key = `${name}-${index}`;
                return 'title' in item ? (
                  <FindingRow key={key} {...item} />
                ) : (
                  <RemarkRow key={key} {...item} />
                );
              })}
            </ul>
            {(count === 0 || rest > 0) && (
              <Text py="8" color="fg.muted" textAlign="center">
                {count === 0 ? lists[name].empty : `And ${rest.toLocaleString('en-US')} more.`}
              </Text>
            )}
          </Tabs.Content>
        );
      })}
    </Tabs.Root>
  );
}
