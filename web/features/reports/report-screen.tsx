import { Button, Flex, Heading, Span, Stack } from '@chakra-ui/react';
import { findingApi } from '#shared/contracts/finding.ts';
import { versionApi } from '#shared/contracts/report.ts';
import type { Finding } from '#shared/domain/finding.ts';
import type { Report } from '#shared/domain/report.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { Form, FormError } from '#web/ui/form/form.tsx';
import { modKey } from '#web/ui/hotkeys.ts';
import { PageBody, Section, Toolbar } from '#web/ui/page.tsx';
import { Readiness } from './readiness.tsx';
import { ReportInputs, ReportText } from './report-fields.tsx';
import { VersionList } from './version-list.tsx';
import { useWorkingReport } from './working-report.ts';

/** The working report, beside what the next version would hold and the versions so far. */
export function ReportScreen({ report, findings }: { report: Report; findings: readonly Finding[] }) {
  const { pid, kind } = useProject();
  const mayAuthor = useMay('author');
  const { form, submit, isDirty, isSubmitting } = useWorkingReport(report);
  // A version gives its findings their display ids.
  const create = useApiMutation(versionApi.create, {
    success: 'Version Created',
    failure: 'Version Creation Failed',
    invalidates: [versionApi.list, findingApi.list],
  });

  const saveAndCreate = form.handleSubmit(async (values) => {
    // A failed save has had its toast.
    if (await submit(values).catch(() => false)) create.mutate({ params: { pid }, body: {} });
  });

  return (
    <Flex flex="1" minH="0">
      <Form form={form} onSubmit={submit} aria-label="Working report" flex="1" minW="0" gap="0">
        <Toolbar>
          <Heading size="sm" flex="1">
            Working report
          </Heading>
          {isDirty && (
            <Span textStyle="xs" color="fg.muted">
              Unsaved changes
            </Span>
          )}
          {mayAuthor && (
            <Button
              size="xs"
              type="submit"
              variant={isDirty ? 'solid' : 'outline'}
              title={`${modKey} Enter`}
              disabled={!isDirty}
              loading={isDirty && isSubmitting}
            >
              Save
            </Button>
          )}
        </Toolbar>
        <PageBody maxW="3xl" gap="5">
          <FormError form={form} />
          {mayAuthor ? <ReportInputs control={form.control} /> : <ReportText report={report} />}
        </PageBody>
      </Form>
      {kind === 'project' && (
        <Stack
          w={{ base: '20rem', xl: '24rem', '2xl': '28rem' }}
          flexShrink="0"
          gap="7"
          px="5"
          py="3"
          overflowY="auto"
          bg="bg.subtle"
          borderStartWidth="1px"
        >
          <Section title="Next version" gap="3">
            <Readiness findings={findings} type={form.watch('type')} />
            {mayAuthor && (
              <Button
                variant="solid"
                loading={create.isPending}
                disabled={isSubmitting}
                onClick={saveAndCreate}
              >
                {isDirty ? 'Save and create version' : 'Create version'}
              </Button>
            )}
          </Section>
          <Section title="Versions">
            <VersionList />
          </Section>
        </Stack>
      )}
    </Flex>
  );
}
