import { Grid, Span, Stack } from '@chakra-ui/react';
import { Fragment } from 'react';
import { networkOf } from '#shared/domain/sources/chains.ts';
import { placeOf } from '#shared/domain/sources/repository.ts';
import { platforms } from '#shared/domain/sources/source.ts';
import type { ParsedUrl } from '#shared/domain/sources/source-url.ts';
import { Notice } from '#web/ui/states.tsx';

function partsOf(parsed: ParsedUrl) {
  const { label, kind } = platforms[parsed.platform];
  if (kind === 'chain') return { Chain: label, Network: parsed.repo, Address: parsed.commit };
  const { path, server } = placeOf(parsed);
  return {
    Host: server ? `${label} at ${server}` : label,
    Repository: path,
    [/^[\da-f]{4,}$/i.test(parsed.commit) ? 'Commit' : 'Branch or tag']: parsed.commit,
    Folder: parsed.folder,
    File: parsed.file,
  };
}

/** What Assay makes of a URL. */
export function UrlReading({ parsed }: { parsed: ParsedUrl }) {
  const network = networkOf(parsed);
  return (
    <Stack gap="3">
      <Grid
        as="dl"
        aria-label="Source"
        templateColumns="6.5rem minmax(0, 1fr)"
        rowGap="1"
        px="3"
        py="2"
        borderWidth="1px"
        borderRadius="l2"
        bg="bg.subtle"
      >
        {Object.entries(partsOf(parsed))
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <Fragment key={name}>
              <Span as="dt" color="fg.muted">
                {name}
              </Span>
              <Span as="dd" overflowWrap="anywhere">
                {value}
              </Span>
            </Fragment>
          ))}
      </Grid>
      {network?.gone && (
        <Notice tone="warning">
          {network.explorer} is gone for this network, so Assay will ask Sourcify. If you have the code, you
          can upload it below.
        </Notice>
      )}
    </Stack>
  );
}
