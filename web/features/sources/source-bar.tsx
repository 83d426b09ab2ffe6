import { chakra, Stack } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { useNavigate } from 'react-router';
import { countOf } from '#shared/domain/common/format.ts';
import { type Source, sourceLabel } from '#shared/domain/sources/source.ts';
import { useEngagement, useMay } from '#web/api/project.ts';
import { useSaveSources } from '#web/api/save-sources.ts';
import { useSnapshot } from '#web/api/source.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button, IconButton } from '#web/ui/button.tsx';
import { Select } from '#web/ui/inputs.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { Notice } from '#web/ui/states.tsx';
import { askReplaced } from './add/ask-replaced.tsx';
import { EraseCode } from './add/erase-code.tsx';
import { LibrariesNotice } from './libraries.tsx';

function NotSelected({ source }: { source: Source }) {
  const engagement = useEngagement();
  const { saveNow, isPending } = useSaveSources();

  async function select() {
    const replaces = await askReplaced(sourceLabel(source), engagement.sources);
    if (!replaces) return;
    const sources = engagement.sources.map((each) => ({
      ...each,
      selected: each.sid === source.sid || (each.selected && !replaces.includes(each.sid)),
    }));
    saveNow(engagement, { sources });
  }

  return (
    <Notice tone="info" mx="3" mt="2">
      The scope and the checks follow another source.
      {useMay('edit') && (
        <Button size="2xs" display="flex" mt="1.5" bg="bg" loading={isPending} onClick={select}>
          Select this one
        </Button>
      )}
    </Notice>
  );
}

/** An auditor must know when part of the code, such as a submodule, is missing. */
function LeftOut({ source }: { source: Source }) {
  const { warnings = [] } = useSnapshot(source).data ?? {};
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warning" mx="3" mt="2">
      <details>
        <chakra.summary cursor="pointer">{countOf(warnings.length, 'warning')} from the fetch</chakra.summary>
        <Stack mt="1" maxH="48" overflowY="auto" textStyle="xs">
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Stack>
      </details>
    </Notice>
  );
}

/** Switches between the project's sources, and adds one. */
export function SourceBar({ source, onAdd }: { source: Source; onAdd: () => void }) {
  const engagement = useEngagement();
  const { sources } = engagement;
  const navigate = useNavigate();
  const show = (sid: string) => navigate(paths.code(engagement, { source: sid }));
  const options = sources.toReversed().map((each) => ({
    value: each.sid,
    label: [sourceLabel(each), each.prefix, each.selected && sources.length > 1 && '(selected)']
      .filter(Boolean)
      .join(' '),
  }));
  return (
    <>
      <Toolbar px="3" gap="1">
        <Select size="xs" aria-label="Source" options={options} value={source.sid} onChange={show} />
        {useMay('edit') && (
          <IconButton
            size="xs"
            variant="ghost"
            aria-label="Add a source"
            title="Add a source"
            onClick={onAdd}
          >
            <Plus />
          </IconButton>
        )}
        <EraseCode compact />
      </Toolbar>
      {!source.selected && <NotSelected source={source} />}
      <LeftOut source={source} />
      <LibrariesNotice source={source} />
    </>
  );
}
