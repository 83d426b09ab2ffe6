import { Button, Flex } from '@chakra-ui/react';
import { Inbox, Plus, SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Finding, Triage } from '#shared/domain/finding.ts';
import { useMay } from '#web/api/project.ts';
import { useHotkeys } from '#web/ui/hotkeys.ts';
import { KeyButton } from '#web/ui/key-button.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { FindingActions } from './finding-actions.tsx';
import { FindingCode } from './finding-code.tsx';
import { EditFinding, NewFinding } from './finding-editor.tsx';
import { FindingText } from './finding-text.tsx';
import { ListPane } from './list-pane.tsx';
import { useTriage } from './mutations.ts';
import { askWhyInvalid } from './reason-dialog.tsx';
import { type Selection, useSelection } from './selection.ts';
import { ViewBar } from './view-bar.tsx';
import { filterNames, views } from './views.ts';

function NothingOpen({ selection: { params, view, narrow } }: { selection: Selection }) {
  if (params.has('fid'))
    return <EmptyState icon={SearchX} title="No such finding" description="It may have been deleted." />;
  if (!filterNames.some((name) => params.has(name))) {
    const [title, description] = views[view].empty;
    return <EmptyState icon={Inbox} title={title} description={description} />;
  }
  return (
    <EmptyState icon={SearchX} title="No findings match">
      <Button onClick={() => narrow(Object.fromEntries(filterNames.map((name) => [name, ''])))}>
        Clear filters
      </Button>
    </EmptyState>
  );
}

/** The list beside the open finding, with its code. Editing takes the whole screen. */
export function FindingsScreen({ findings, actions }: { findings: readonly Finding[]; actions: ReactNode }) {
  const selection = useSelection(findings);
  const { params, rows, current, open, narrow, moveOn } = selection;
  const mayAuthor = useMay('author');
  const saveTriage = useTriage();
  const [editing, setEditing] = useState<Finding | 'new'>();
  const [tickedFids, setTickedFids] = useState<ReadonlySet<string>>(new Set());
  const ticked = rows.filter(({ fid }) => tickedFids.has(fid));
  const setTicked = (chosen: readonly Finding[]) => setTickedFids(new Set(chosen.map(({ fid }) => fid)));

  // Once in the URL, the open finding can't change under the user's fingers when a check adds new ones.
  useEffect(() => {
    if (current && !(params.has('fid') && params.has('view'))) open(current);
  });

  async function triage(chosen: Finding[], status: Triage['status']) {
    const reason = status === 'invalid' ? await askWhyInvalid(chosen.length) : undefined;
    if (status === 'invalid' && !reason) return;
    moveOn(chosen);
    setTicked([]);
    saveTriage(chosen, reason ? { status, reasons: [reason] } : { status });
  }

  const bulk = ticked.length > 0 && !editing;
  useHotkeys({ v: bulk && (() => triage(ticked, 'valid')), x: bulk && (() => triage(ticked, 'invalid')) });

  function closeEditor(created?: Finding) {
    setEditing(undefined);
    if (created) narrow({ view: created.visible ? 'report' : 'all', fid: created.fid });
  }

  if (editing === 'new') return <NewFinding onClose={closeEditor} />;
  if (editing) {
    return (
      <Flex flex="1" minH="0">
        <EditFinding finding={editing} onClose={closeEditor} />
        <FindingCode finding={editing} flex="1" borderStartWidth="1px" />
      </Flex>
    );
  }
  return (
    <>
      <ViewBar selection={selection}>
        {actions}
        {mayAuthor && (
          <KeyButton hotkey="n" onClick={() => setEditing('new')}>
            <Plus /> New finding
          </KeyButton>
        )}
      </ViewBar>
      <Flex flex="1" minH="0">
        <ListPane
          findings={findings}
          selection={selection}
          ticked={ticked}
          onTicked={setTicked}
          onTriage={triage}
        />
        {current ? (
          <Flex direction="column" flex="1" minW="0">
            <FindingActions
              finding={current}
              selection={selection}
              bulk={bulk}
              onTriage={(status) => triage([current], status)}
              onEdit={() => setEditing(current)}
            />
            <Flex flex="1" minH="0" direction={{ base: 'column', '2xl': 'row' }}>
              <FindingText key={current.fid} finding={current} />
              <FindingCode
                finding={current}
                flex={{ base: '0.8', '2xl': '1.2' }}
                borderTopWidth={{ base: '1px', '2xl': '0' }}
                borderStartWidth={{ '2xl': '1px' }}
              />
            </Flex>
          </Flex>
        ) : (
          <NothingOpen selection={selection} />
        )}
      </Flex>
    </>
  );
}
