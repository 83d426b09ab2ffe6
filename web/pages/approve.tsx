import { useSearchParams } from 'react-router';
import { Approval } from '#web/features/sources/add/approval.tsx';
import { PageHeader } from '#web/ui/page.tsx';

export default function ApprovePage() {
  const [params] = useSearchParams();
  return (
    <>
      <PageHeader title="Access to a private source" />
      <Approval sid={params.get('source') ?? ''} email={params.get('email') ?? ''} />
    </>
  );
}
