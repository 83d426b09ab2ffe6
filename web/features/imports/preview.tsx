import { Box, chakra, Flex, Span, Stack, Tabs, Text } from '@chakra-ui/react';
import { diffWordsWithSpace } from 'diff';
import type { ReactNode } from 'react';
import { keysOf } from '#shared/domain/common/fields.ts';
import {
  type Brief,
  type Choices,
  choiceOf,
  type Difference,
  type ImportPreview,
  type Known,
  type Remark,
} from '#shared/domain/imports/import.ts';
import { SeverityTag } from '#web/components/findings/severity-tag.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { Count, Tag } from '#web/ui/tag.tsx';

const lists = {
  added: { label: 'New', empty: 'This file holds nothing new.' },
  changed: {
    label: 'Changed',
    empty: 'None of the findings that the project has is different in this file.',
  },
  stillPresent: { label: 'Still present', empty: 'This file detects no finding that is marked resolved.' },
  gone: { label: 'No longer seen', empty: 'No open finding from this tool is missing from the file.' },
  matched: { label: 'Unchanged', empty: 'The project has none of these findings as they are here.' },
  skipped: { label: 'Skipped', empty: 'Nothing in the file was skipped.' },
  warnings: { label: 'Warnings', empty: 'Nothing needs a second look.' },
};

const stateLabels = { open: undefined, resolved: 'Resolved', dismissed: 'Dismissed', deleted: 'Deleted' };

type Offer = Known['offers'][number];

interface Choosing {
  choices: Choices;
  onChoose: (choices: Choices) => void;
}

const isKnown = (item: Brief): item is Known => 'offers' in item;

export const isChosen = (choices: Choices, { fid }: Known, { action, chosen }: Offer) =>
  choiceOf(choices, action, fid) ?? chosen;

function Change({ field, was, now }: Difference) {
  const isShort = was.length + now.length < 40;
  const parts = isShort
    ? [
        { value: was, removed: true, added: false },
        { value: was && now && ' → ', removed: false, added: false },
        { value: now, removed: false, added: true },
      ]
    : diffWordsWithSpace(was, now);
  return (
    <Flex gap="2" ps="5.5" textStyle="xs">
      <Text w="28" flexShrink="0" color="fg.muted">
        {field}
      </Text>
      <Text flex="1" minW="0" whiteSpace="pre-wrap" overflowWrap="anywhere" lineClamp="12">
        {parts.map(({ value, added, removed }, index) => {
          const key = `${field}-${index}`;
          if (added)
            return (
              <chakra.ins key={key} bg="green.subtle" color="green.fg" textDecoration="none">
                {value}
              </chakra.ins>
            );
          return removed ? (
            <chakra.del key={key} bg="red.subtle" color="red.fg">
              {value}
            </chakra.del>
          ) : (
            value
          );
        })}
      </Text>
    </Flex>
  );
}

function Offers({ known, choices, onChoose }: Choosing & { known: Known }) {
  return known.offers.map((offer) => (
    <Stack key={offer.action} gap="0.5" mt="1.5">
      <Flex as="label" align="center" gap="2" cursor="pointer" alignSelf="start">
        <CheckBox
          checked={isChosen(choices, known, offer)}
          onChange={({ target }) =>
            onChoose({ ...choices, [`${offer.action}:${known.fid}`]: target.checked })
          }
        />
        {offer.label}
      </Flex>
      {offer.differences.map((difference) => (
        <Change key={difference.field} {...difference} />
      ))}
    </Stack>
  ));
}

/** Ticks or clears every offer that a list shows. */
function ChooseAll({ rows, choices, onChoose }: Choosing & { rows: Known[] }) {
  const offers = rows.flatMap((row) =>
    row.offers.map((offer) => ({ key: `${offer.action}:${row.fid}`, is: isChosen(choices, row, offer) })),
  );
  const ticked = offers.filter(({ is }) => is).length;
  if (offers.length < 2) return null;
  return (
    <Flex
      as="label"
      align="center"
      gap="2"
      px="1"
      py="2"
      borderBottomWidth="1px"
      cursor="pointer"
      color="fg.muted"
    >
      <CheckBox
        checked={ticked === offers.length}
        mixed={ticked > 0 && ticked < offers.length}
        onChange={({ target }) =>
          onChoose({ ...choices, ...Object.fromEntries(offers.map(({ key }) => [key, target.checked])) })
        }
      />
      Apply all {offers.length}
    </Flex>
  );
}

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
  remark,
  state = 'open',
  children,
}: Brief & { state?: Known['state']; children?: ReactNode }) {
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
        {remark && (
          <Text textStyle="xs" mt="0.5">
            {remark}
          </Text>
        )}
        {children}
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

/** What an import will add, may change and skips. It opens on the first list that has anything. */
export function Preview({ preview, ...choosing }: Choosing & { preview: ImportPreview }) {
  const names = keysOf(lists);
  return (
    <Tabs.Root
      defaultValue={names.find((name) => preview[name].count > 0) ?? 'added'}
      size="sm"
      colorPalette="accent"
      lazyMount
    >
      <Tabs.List flexWrap="wrap">
        {names.map((name) => (
          <Tabs.Trigger key={name} value={name} px="2" me="1">
            {lists[name].label}{' '}
            {preview[name].count > 0 && name !== 'added' && name !== 'matched' ? (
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
            <ChooseAll
              rows={name === 'added' || name === 'skipped' || name === 'warnings' ? [] : preview[name].first}
              {...choosing}
            />
            <ul>
              {first.map((item, index) => {
                const key = `${name}-${index}`;
                return 'title' in item ? (
                  <FindingRow key={key} {...item}>
                    {isKnown(item) && <Offers known={item} {...choosing} />}
                  </FindingRow>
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
