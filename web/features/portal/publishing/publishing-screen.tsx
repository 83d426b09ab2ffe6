import { Flex, Text } from '@chakra-ui/react';
import { Eye } from 'lucide-react';
import type { Finding } from '#shared/domain/findings/finding.ts';
import type { VersionHeader } from '#shared/domain/reports/report.ts';
import { useProject } from '#web/api/project.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { PageBody } from '#web/ui/page.tsx';
import { Findings } from './findings.tsx';
import { Links } from './links.tsx';
import { usePublished } from './queries.ts';
import { Versions } from './versions.tsx';
import { Vulnerabilities } from './vulnerabilities.tsx';

export function PublishingScreen({
  findings,
  versions,
}: {
  findings: readonly Finding[];
  versions: VersionHeader[];
}) {
  const { pid } = useProject();
  const query = usePublished();
  return (
    <Loaded query={query}>
      {(published) => (
        <PageBody maxW="5xl">
          <Flex align="center" justify="space-between" gap="4">
            <Text color="fg.muted">
              The client sees only what is published here, as it was when it was published. Their replies
              arrive as comments.
            </Text>
            <Button asChild>
              <a href={paths.portalPreview(pid)} target="_blank" rel="noopener">
                <Eye /> Preview as the client
              </a>
            </Button>
          </Flex>
          <Links />
          <Findings findings={findings} published={published} />
          <Versions versions={versions} published={published} />
          <Vulnerabilities findings={findings} published={published} />
        </PageBody>
      )}
    </Loaded>
  );
}
