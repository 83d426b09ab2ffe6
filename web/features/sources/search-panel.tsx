import { chakra, Flex, Span } from '@chakra-ui/react';
import { CaseSensitive, FileCode, Layers } from 'lucide-react';
import { useState } from 'react';
import type { SearchHit } from '#shared/contracts/workbench.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { isUnder, rootOf, type Source, sourceLabel } from '#shared/domain/sources/source.ts';
import { useEngagement } from '#web/api/project.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { FilePath } from '#web/components/sources/file-path.tsx';
import { Button } from '#web/ui/button.tsx';
import { useDebounced } from '#web/ui/debounce.ts';
import { SearchInput } from '#web/ui/inputs.tsx';
import { Count, Tag } from '#web/ui/tag.tsx';
import { ToggleButton } from '#web/ui/toggle-button.tsx';
import { VirtualList } from '#web/ui/virtual-list.tsx';
import { Choice, NoChoices, useChoices } from './choices.tsx';
import { useCodeAddress } from './code-address.ts';
import { useSearch } from './search.ts';

/** So few characters come before the match that it shows in a narrow pane. */
const LEAD = 12;

/** The characters that fit in that pane. A match near its line's end gets the rest of them as its lead. */
const WIDTH = 32;

function HitLine({ hit: { line, text, offset }, length }: { hit: SearchHit; length: number }) {
  const before = text.slice(0, offset).trimStart();
  const lead = Math.max(LEAD, WIDTH - (text.length - offset));
  return (
    <>
      <Count minW="7" flexShrink="0" textAlign="end">
        {line}
      </Count>
      <chakra.code truncate fontFamily="mono" fontSize="2xs" color="fg.muted" title={text.trim()}>
        {before.length > lead ? `…${before.slice(1 - lead)}` : before}
        <chakra.mark bg="gold.emphasized" color="fg" borderRadius="2px">
          {text.slice(offset, offset + length)}
        </chakra.mark>
        {text.slice(offset + length)}
      </chakra.code>
    </>
  );
}

/** Searches the project's sources, or only the one on screen. */
export function SearchPanel({ source }: { source: Source }) {
  const { sources } = useEngagement();
  const { open } = useCodeAddress();
  const [text, setText] = useState('');
  const [matchCase, setMatchCase] = useState(false);
  const [everywhere, setEverywhere] = useState(true);
  const substr = useDebounced(text);
  const { query, rows, skipped } = useSearch(everywhere ? sources.toReversed() : [source], substr, matchCase);
  const sourceOf = ({ file, path }: SearchHit) =>
    sources.find((each) => rootOf(each) === splitFile(file).root && isUnder(each.prefix, path)) ?? source;
  const { field, list, choice } = useChoices(rows, substr, ({ hit }) =>
    open(hit.path, hit.line, sourceOf(hit).sid),
  );
  const files = rows.filter(({ count }) => count).length;

  const results = (
    <>
      <VirtualList {...list} aria-label="Search results" rowHeight={24}>
        {({ hit, count }, style, index) => (
          <Choice key={index} {...choice(index)} style={style} gap="1.5">
            {count ? (
              <>
                <FileCode />
                <FilePath path={hit.path} />
                {sourceOf(hit).sid !== source.sid && (
                  <Tag size="xs" title={sourceLabel(sourceOf(hit))}>
                    {sourceOf(hit).commit.slice(0, 7)}
                  </Tag>
                )}
                <Count ms="auto">{count}</Count>
              </>
            ) : (
              <HitLine hit={hit} length={substr.length} />
            )}
          </Choice>
        )}
      </VirtualList>
      <Flex align="center" minH="9" px="3" py="1" borderTopWidth="1px" textStyle="xs" color="fg.muted">
        <Span role="status" flex="1">
          {countOf(rows.length - files, 'line')} in {countOf(files, 'file')}
          {query.hasNextPage && ' so far'}
          {skipped > 0 && `; ${countOf(skipped, 'source')} not fetched`}
        </Span>
        {query.hasNextPage && (
          <Button size="2xs" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
            More
          </Button>
        )}
      </Flex>
    </>
  );

  return (
    <>
      <Flex gap="1" px="3" py="2">
        <SearchInput {...field} label="Search the code" value={text} onChange={setText} />
        <ToggleButton label="Match case" pressed={matchCase} onChange={setMatchCase}>
          <CaseSensitive />
        </ToggleButton>
        {sources.length > 1 && (
          <ToggleButton label="All sources" pressed={everywhere} onChange={setEverywhere}>
            <Layers />
          </ToggleButton>
        )}
      </Flex>
      {substr === '' ? (
        <NoChoices>Finds every line that holds the text, exactly as you type it.</NoChoices>
      ) : (
        <Loaded query={query}>
          {() =>
            rows.length > 0 || query.hasNextPage || skipped > 0 ? (
              results
            ) : (
              <NoChoices>No line holds this text.</NoChoices>
            )
          }
        </Loaded>
      )}
    </>
  );
}
