import { Span } from '@chakra-ui/react';
import { useState } from 'react';
import { Link } from 'react-router';
import { formatDate } from '#shared/domain/common/format.ts';
import type { Published } from '#shared/domain/portal/portal.ts';
import type { VersionHeader } from '#shared/domain/reports/report.ts';
import { reportTypes } from '#shared/domain/reports/report-labels.ts';
import { useMay } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { Section } from '#web/ui/page.tsx';
import { Count, Tag } from '#web/ui/tag.tsx';
import { useWithdraw } from './queries.ts';
import { Row, Rows } from './rows.tsx';
import { VersionDialog } from './version-dialog.tsx';

function VersionRow({ header, published }: { header: VersionHeader; published: Published }) {
  const { pid, version, type, created, signOff } = header;
  const [mayAuthor, mayEdit] = [useMay('author'), useMay('edit')];
  const [publishing, setPublishing] = useState(false);
  const withdraw = useWithdraw();
  const isOut = published.versions.some((each) => each.version === version);
  const mayPublish = mayEdit && (signOff === 'signedoff' || (mayAuthor && type !== 'final'));
  return (
    <Row aria-label={`Version ${version}`}>
      <Span asChild flex="1" truncate fontWeight="medium" _hover={{ color: 'accent.fg' }}>
        <Link to={paths.version(pid, version)}>
          {reportTypes[type].label}{' '}
          <Count ms="1">
            Version {version} · {formatDate(created)}
          </Count>
        </Link>
      </Span>
      {isOut && <Tag color="green">Published</Tag>}
      {!isOut && !mayPublish && mayEdit && <Count>Needs sign-off first</Count>}
      {isOut && mayEdit && (
        <Button
          size="xs"
          loading={withdraw.isPending}
          onClick={() => withdraw.mutate({ params: { pid }, body: { versions: [version] } })}
        >
          Withdraw
        </Button>
      )}
      {mayPublish && (
        <Button size="xs" onClick={() => setPublishing(true)}>
          {isOut ? 'Add comments' : 'Publish'}
        </Button>
      )}
      {publishing && (
        <VersionDialog version={header} published={published} onClose={() => setPublishing(false)} />
      )}
    </Row>
  );
}

export function Versions({ versions, published }: { versions: VersionHeader[]; published: Published }) {
  return (
    <Section title="Report versions">
      <Rows empty="The report has no versions yet.">
        {versions.map((header) => (
          <VersionRow key={header.version} header={header} published={published} />
        ))}
      </Rows>
    </Section>
  );
}
