import { Box, chakra, Flex, Heading, Span, Stack, Text } from '@chakra-ui/react';
import type { ReportSettingsFields } from '#shared/domain/reports/report-settings.ts';

interface CoverProps {
  settings: Pick<ReportSettingsFields, 'logo' | 'accentColor' | 'coverColor'>;
  firm: string;
  title: string;
  subject: string;
  /** Those without a value are left out. */
  facts: Record<string, string>;
}

/** A report's cover in the firm's colours, cut down to a banner. */
export function ReportCover({
  settings: { logo, accentColor, coverColor },
  firm,
  title,
  subject,
  facts,
}: CoverProps) {
  // White on a dark cover, and black on a light one.
  const color = `lch(from ${coverColor} calc((55 - l) * 1000) 0 0)`;
  return (
    <Stack gap="8" px="8" py="7" style={{ background: coverColor, color }}>
      {logo ? (
        <chakra.img
          src={logo}
          alt={firm}
          alignSelf="start"
          h="12"
          p="2"
          bg="white"
          borderRadius="l1"
          maxW="48"
          objectFit="contain"
        />
      ) : (
        <Text textStyle="md" fontWeight="semibold">
          {firm}
        </Text>
      )}
      <div>
        <Box w="10" h="1" mb="3" style={{ background: accentColor }} />
        <Heading size="2xl" overflowWrap="anywhere">
          {subject}
        </Heading>
        <Text textStyle="lg" opacity="0.8">
          {title}
        </Text>
      </div>
      <Flex wrap="wrap" columnGap="8" rowGap="2">
        {Object.entries(facts).map(
          ([label, value]) =>
            value && (
              <Text key={label} overflowWrap="anywhere">
                <Span display="block" textStyle="xs" opacity="0.75">
                  {label}
                </Span>
                {value}
              </Text>
            ),
        )}
      </Flex>
    </Stack>
  );
}
