import { chakra, Span, Stack, Text } from '@chakra-ui/react';
import { lazy, Suspense } from 'react';
import { firmApi } from '#shared/contracts/people.ts';
import { type DeploymentCheck, deploymentIdOf, RECHECK_HOURS } from '#shared/domain/deployed/deployed.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { Lines } from '#web/components/projects/project-section.tsx';
import { Button } from '#web/ui/button.tsx';
import { ExternalLink } from '#web/ui/external-link.tsx';
import { Time } from '#web/ui/time.tsx';
import { useUrlState } from '#web/ui/url-state.ts';
import { CheckStatus, caveatsOf } from './check-status.tsx';
import { useChecks, useCompare, useSignedVersions } from './queries.ts';

const ComparisonDialog = lazy(() => import('./comparison-dialog.tsx'));

function Summary({ check }: { check: DeploymentCheck }) {
  const { outcome, error, upgrades } = check;
  const [upgrade] = upgrades;
  if (!error && !outcome) return null;
  return (
    <Text textStyle="xs" color="fg.muted" overflowWrap="anywhere">
      {error ??
        (outcome && (
          <>
            {[...caveatsOf(check), `against version ${outcome.version}, `].join(' · ').replace(/^a/, 'A')}
            <Time at={outcome.compared} />
          </>
        ))}
      {upgrade && (
        <>
          {' · upgrade seen '}
          <Time at={upgrade.seen} />
        </>
      )}
    </Text>
  );
}

/** A project's deployments, each with how its code stands to the audited code. */
export function Deployments() {
  const { pid, deployments } = useProject();
  const addedChains = useApi(firmApi.get, {}).data?.addedChains;
  const checks = useChecks(pid).data;
  const signed = useSignedVersions(pid).data;
  const compare = useCompare();
  const mayCompare = useMay('edit') && Boolean(checks && signed?.length);
  const [params, setParams] = useUrlState();
  const opened = checks?.find(({ id }) => id === params.get('deployed'));
  const ids = deployments.map(({ url }) => deploymentIdOf(url, addedChains));

  function hint() {
    if (ids.every((id) => !id))
      return "Give a contract's link on an explorer to compare it with the audited code.";
    if (signed?.length === 0)
      return 'Once a version of the report is signed off, these can be compared with it.';
    return checks?.length
      ? `Those that are compared are checked again every ${RECHECK_HOURS} hours.`
      : undefined;
  }

  return (
    <>
      <Lines>
        {deployments.map(({ url, description }, index) => {
          const check = checks?.find(({ id }) => id === ids[index]);
          return (
            <chakra.li key={index} aria-label={description || url} py="2">
              <Stack flex="1" minW="0" gap="0.5">
                {description && <Span overflowWrap="anywhere">{description}</Span>}
                <ExternalLink href={url} alignSelf="start" maxW="full" />
                {check && <Summary check={check} />}
              </Stack>
              {check && <CheckStatus check={check} />}
              {(check || (ids[index] && mayCompare)) && (
                <Button
                  size="xs"
                  onClick={() =>
                    check
                      ? setParams({ deployed: check.id })
                      : compare.mutate({ params: { pid }, body: { url } })
                  }
                >
                  {check ? 'Details' : 'Compare with the audit'}
                </Button>
              )}
            </chakra.li>
          );
        })}
      </Lines>
      <Text textStyle="xs" color="fg.muted" _empty={{ display: 'none' }}>
        {hint()}
      </Text>
      {opened && (
        <Suspense>
          <ComparisonDialog check={opened} onClose={() => setParams({ deployed: undefined })} />
        </Suspense>
      )}
    </>
  );
}
