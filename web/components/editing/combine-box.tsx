import { Box, Field, Flex, Stack, Text, Textarea } from '@chakra-ui/react';
import { useEffect, useEffectEvent } from 'react';
import { keepBoth } from '#shared/domain/common/three-way.ts';
import { Button } from '#web/ui/button.tsx';
import { WordDiff } from '#web/ui/word-diff.tsx';

interface CombineBoxProps {
  label: string;
  /** The text that both began from. */
  base: string;
  yours: string;
  theirs: string;
  value: string | undefined;
  onChange: (text: string) => void;
}

/** Two versions of a text with their differences marked, above a box that starts with the words of both. */
export default function CombineBox({ label, base, yours, theirs, value, onChange }: CombineBoxProps) {
  const both = () => keepBoth(base, yours, theirs);
  const start = useEffectEvent(() => onChange(both()));
  useEffect(() => start(), []);
  return (
    <Stack role="group" aria-label={label} gap="2">
      <Flex align="baseline" gap="2">
        <Text fontWeight="medium">{label}</Text>
        <Text textStyle="xs" color="fg.muted">
          Words that only they have are struck out. Words that only you have are green.
        </Text>
      </Flex>
      <Box tabIndex={0} maxH="56" overflowY="auto" p="2.5" bg="bg.subtle" borderWidth="1px" borderRadius="l2">
        <WordDiff before={theirs} after={yours} />
      </Box>
      <Field.Root>
        <Flex w="full" align="center" gap="1.5">
          <Field.Label flex="1">What will be saved</Field.Label>
          <Button size="2xs" onClick={() => onChange(theirs)}>
            Use theirs
          </Button>
          <Button size="2xs" onClick={() => onChange(yours)}>
            Use mine
          </Button>
          <Button size="2xs" onClick={() => onChange(both())}>
            Use both
          </Button>
        </Flex>
        <Textarea
          value={value ?? ''}
          onChange={({ target }) => onChange(target.value)}
          minH="20"
          maxH="40vh"
          resize="none"
          css={{ fieldSizing: 'content' }}
        />
      </Field.Root>
    </Stack>
  );
}
