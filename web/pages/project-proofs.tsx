import { Flex } from '@chakra-ui/react';
import { Link, useSearchParams } from 'react-router';
import { autotestApi } from '#shared/contracts/autotest.ts';
import { fvResultApi } from '#shared/contracts/fv-result.ts';
import { useProject } from '#web/api/project.ts';
import { useApiList } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { paths } from '#web/components/navigation/paths.ts';
import { RequestsScreen } from '#web/features/proofs/autotest/requests-screen.tsx';
import { ProofsScreen } from '#web/features/proofs/proofs-screen.tsx';
import { Button } from '#web/ui/button.tsx';
import { Toolbar } from '#web/ui/page.tsx';

const query = { limit: 10_000 };

function Proved({ pid }: { pid: string }) {
  const results = useApiList(fvResultApi.list, { params: { pid }, query });
  return <Loaded query={results}>{(stored) => <ProofsScreen stored={stored} />}</Loaded>;
}

function Tested({ pid }: { pid: string }) {
  const requests = useApiList(autotestApi.list, { params: { pid }, query });
  return <Loaded query={requests}>{(stored) => <RequestsScreen stored={stored} />}</Loaded>;
}

export default function ProjectProofsPage() {
  const { pid } = useProject();
  const isTested = useSearchParams()[0].get('view') === 'tested';
  const views = [
    { label: 'Proved properties', to: paths.proofs(pid), isOpen: !isTested },
    { label: 'Tested properties', to: paths.testedProperties(pid), isOpen: isTested },
  ];
  return (
    <Flex direction="column" flex="1" minH="0" minW="0">
      <Toolbar as="nav" aria-label="Kinds of property" gap="1" ps="3">
        {views.map(({ label, to, isOpen }) => (
          <Button key={label} asChild size="sm" variant={isOpen ? 'subtle' : 'ghost'}>
            <Link to={to} aria-current={isOpen ? 'page' : undefined}>
              {label}
            </Link>
          </Button>
        ))}
      </Toolbar>
      {isTested ? <Tested pid={pid} /> : <Proved pid={pid} />}
    </Flex>
  );
}
