import { Span, Stack, Text } from '@chakra-ui/react';
import { CopyPlus, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Source, selectedSources, sourceLabel } from '#shared/domain/sources/source.ts';
import { ask } from '#web/ui/ask.tsx';
import { Button } from '#web/ui/button.tsx';
import { Dialog, DialogBody } from '#web/ui/dialog.tsx';

interface ChoiceProps {
  icon: ReactNode;
  title: string;
  effect: string;
  onClick: () => void;
}

const Choice = ({ icon, title, effect, onClick }: ChoiceProps) => (
  <Button
    h="auto"
    py="2.5"
    gap="3"
    justifyContent="start"
    textAlign="start"
    whiteSpace="normal"
    onClick={onClick}
  >
    {icon}
    <Span minW="0" overflowWrap="anywhere">
      {title}
      <Span display="block" textStyle="xs" fontWeight="normal" color="fg.muted">
        {effect}
      </Span>
    </Span>
  </Button>
);

/** Asks which selected source some code takes the place of. Resolves to their ids, or undefined if the user backs out. */
export async function askReplaced(name: string, sources: readonly Source[]): Promise<string[] | undefined> {
  const selected = selectedSources(sources);
  if (selected.length === 0) return [];
  return ask((answer) => (
    <Dialog size="md" title={`What is ${name}?`} onClose={() => answer(undefined)}>
      <DialogBody>
        <Text color="fg.muted">The scope, the checks and the report cover the selected sources.</Text>
        <Stack gap="2">
          {selected.map((source) => (
            <Choice
              key={source.sid}
              icon={<GitCompareArrows />}
              title={`A new version of ${[sourceLabel(source), source.prefix].filter(Boolean).join(' / ')}`}
              effect="It is selected in that source's place."
              onClick={() => answer([source.sid])}
            />
          ))}
          <Choice
            icon={<CopyPlus />}
            title="A further source"
            effect="It is selected beside the others, and the scope grows."
            onClick={() => answer([])}
          />
        </Stack>
      </DialogBody>
    </Dialog>
  ));
}
