import { Box, Grid, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';

interface Rank {
  key: string;
  label: ReactNode;
  value: number;
  /** The value in words, and beside it something quieter. */
  text: string;
  detail?: string;
  color?: string;
}

/** Labelled bars, one under another. A full bar is `whole`, or else the largest value. */
export function Ranking({ ranks, whole, roomy }: { ranks: Rank[]; whole?: number; roomy?: boolean }) {
  const full = whole ?? Math.max(...ranks.map(({ value }) => value));
  return (
    <Grid as="ul" templateColumns="fit-content(45%) minmax(2rem, 1fr) auto auto" columnGap="3" rowGap="2.5">
      {ranks.map(({ key, label, value, text, detail, color = 'accent' }) => (
        <Grid as="li" key={key} gridColumn="1 / -1" templateColumns="subgrid" alignItems="center">
          <Span truncate>{label}</Span>
          <Box h={roomy ? '8' : '3'} borderRadius="xs" bg="bg.muted" overflow="hidden">
            <Box
              h="full"
              bg={`${color}.solid`}
              style={{ width: `${full > 0 ? (100 * value) / full : 0}%` }}
            />
          </Box>
          <Span textAlign="end" fontWeight="medium" fontVariantNumeric="tabular-nums">
            {text}
          </Span>
          <Span textAlign="end" textStyle="xs" color="fg.muted" fontVariantNumeric="tabular-nums">
            {detail}
          </Span>
        </Grid>
      ))}
    </Grid>
  );
}
