import { Flex, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { deployedApi } from '#shared/contracts/deployed.ts';
import { type DeploymentCheck, isUnderWay, verdicts } from '#shared/domain/deployed/deployed.ts';
import { api } from '#web/api/client.ts';
import { useMay } from '#web/api/project.ts';
import { keyOf } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Button } from '#web/ui/button.tsx';
import { Dialog, DialogBody, DialogFooter } from '#web/ui/dialog.tsx';
import { ExternalLink } from '#web/ui/external-link.tsx';
import { Select } from '#web/ui/inputs.tsx';
import { Section } from '#web/ui/page.tsx';
import { Notice } from '#web/ui/states.tsx';
import { Time } from '#web/ui/time.tsx';
import { CheckStatus } from './check-status.tsx';
import { ContractParts } from './contract-parts.tsx';
import { useCompare, useSignedVersions } from './queries.ts';

function Contracts({ check: { pid, id, outcome } }: { check: DeploymentCheck }) {
  const params = { pid, id };
  const query = useQuery({
    queryKey: keyOf(deployedApi.comparison, { params, compared: outcome?.compared }),
    queryFn: ({ signal }) => api.call(deployedApi.comparison, { params, signal }),
  });
  return (
    <Loaded query={query}>
      {({ contracts, warnings, notDeployed }) => (
        <>
          {warnings.map((warning) => (
            <Notice key={warning} tone="warning">
              {warning}
            </Notice>
          ))}
          {contracts.toReversed().map((contract) => (
            <ContractParts key={contract.address} pid={pid} contract={contract} />
          ))}
          {notDeployed.length > 0 && (
            <Text color="fg.muted">In scope, but not at this address: {notDeployed.join(', ')}.</Text>
          )}
        </>
      )}
    </Loaded>
  );
}

function CompareAgain({ check }: { check: DeploymentCheck }) {
  const { pid, url } = check;
  const [version, setVersion] = useState(String(check.version ?? ''));
  const signed = useSignedVersions(pid).data ?? [];
  const compare = useCompare();
  return (
    <DialogFooter>
      <Select
        aria-label="Version to compare with"
        w="56"
        placeholder="The newest signed version"
        options={signed.map((header) => ({
          value: String(header.version),
          label: `Version ${header.version}`,
        }))}
        value={version}
        onChange={setVersion}
      />
      <Button
        loading={compare.isPending}
        onClick={() =>
          compare.mutate({ params: { pid }, body: { url, version: Number(version) || undefined } })
        }
      >
        Compare again
      </Button>
    </DialogFooter>
  );
}

export default function ComparisonDialog({
  check,
  onClose,
}: {
  check: DeploymentCheck;
  onClose: () => void;
}) {
  const { url, outcome, error, upgrades } = check;
  const mayCompare = useMay('edit');
  return (
    <Dialog size="cover" title="Deployed against audited" onClose={onClose}>
      <DialogBody>
        <Stack gap="1">
          <Flex align="center" gap="3">
            <CheckStatus check={check} />
            <ExternalLink href={url} />
          </Flex>
          {outcome && (
            <Text color="fg.muted">
              Compared with version {outcome.version} of the report <Time at={outcome.compared} />
              {check.status !== 'done' && `: ${verdicts[outcome.verdict].label.toLowerCase()}`}.
            </Text>
          )}
        </Stack>
        {error && <Notice tone={isUnderWay(check) ? 'warning' : 'error'}>{error}</Notice>}
        {outcome && <Contracts check={check} />}
        {upgrades.length > 0 && (
          <Section title="Upgrades">
            {upgrades.map(({ from, to, seen }) => (
              <Text key={seen} color="fg.muted" overflowWrap="anywhere">
                Seen <Time at={seen} />: from {from.join(', ')} to {to.join(', ')}
              </Text>
            ))}
          </Section>
        )}
      </DialogBody>
      {mayCompare && <CompareAgain check={check} />}
    </Dialog>
  );
}
