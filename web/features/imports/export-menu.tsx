import { Menu, Portal, Span } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { keysOf } from '#shared/domain/common/fields.ts';
import { type ExportFormat, exportFormats } from '#shared/domain/imports/import.ts';
import { Button } from '#web/ui/button.tsx';
import { useExport } from './mutations.ts';

const uses: Record<ExportFormat, string> = {
  json: 'For programs',
  csv: 'For spreadsheets',
  md: 'For reading',
  sarif: 'For code scanning',
};

export function ExportMenu() {
  const { mutate, isPending } = useExport();
  const [reportOnly, setReportOnly] = useState(false);
  const [internal, setInternal] = useState(false);
  return (
    <Menu.Root positioning={{ placement: 'bottom-end' }} lazyMount>
      <Menu.Trigger asChild>
        <Button size="xs" variant="ghost" loading={isPending}>
          <Download /> Export
        </Button>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content minW="60">
            <Menu.RadioItemGroup
              value={reportOnly ? 'report' : 'all'}
              onValueChange={({ value }) => setReportOnly(value === 'report')}
            >
              <Menu.RadioItem value="all" closeOnSelect={false}>
                All findings <Menu.ItemIndicator />
              </Menu.RadioItem>
              <Menu.RadioItem value="report" closeOnSelect={false}>
                Only those in the report <Menu.ItemIndicator />
              </Menu.RadioItem>
            </Menu.RadioItemGroup>
            <Menu.Separator />
            <Menu.CheckboxItem
              value="internal"
              checked={internal}
              onCheckedChange={setInternal}
              closeOnSelect={false}
            >
              With internal notes <Menu.ItemIndicator />
            </Menu.CheckboxItem>
            <Menu.Separator />
            {keysOf(exportFormats).map((format) => (
              <Menu.Item
                key={format}
                value={format}
                onSelect={() => mutate({ format, which: reportOnly ? 'report' : 'all', internal })}
              >
                {exportFormats[format].label}
                <Span ms="auto" color="fg.muted" textStyle="xs">
                  {uses[format]}
                </Span>
              </Menu.Item>
            ))}
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}
