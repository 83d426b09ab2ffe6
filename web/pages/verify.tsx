import { Heading, Image, Stack, Text } from '@chakra-ui/react';
import { VerifyFile } from '#web/features/deployed/verify/verify-file.tsx';
import { useTitle } from '#web/ui/title.ts';

/** Open to anyone who holds a report, outside the app's frame and its sign-in. */
export default function VerifyPage() {
  useTitle('Check a report');
  return (
    <Stack
      as="main"
      h="100dvh"
      overflowY="auto"
      align="center"
      gap="1"
      px="4"
      pt="12vh"
      pb="10"
      bg="bg.subtle"
    >
      <Image src="/logo.svg" alt="" boxSize="10" mb="3" />
      <Heading as="h1" size="xl">
        Check a report
      </Heading>
      <Text color="fg.muted">See whether a file is one that we issued, unchanged.</Text>
      <VerifyFile />
    </Stack>
  );
}
