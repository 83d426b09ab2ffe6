import { Box, Flex, IconButton, Kbd, Span } from '@chakra-ui/react';
import { Keyboard } from 'lucide-react';
import { memo, useState } from 'react';
import { Dialog, DialogBody } from '#web/ui/dialog.tsx';
import { modKey, useHotkeys } from '#web/ui/hotkeys.ts';
import { Section } from '#web/ui/page.tsx';

const groups = {
  Move: { 'Next finding': 'J', 'Previous finding': 'K', Search: '/', Comment: 'C' },
  Select: {
    'Select the open finding': 'S',
    'Select up to it': 'Shift S',
    'Select all': 'Shift A',
    'Select none': 'Esc',
  },
  Write: {
    'New finding': 'N',
    'Type shorthand': 'Q',
    'Insert from the library': 'L',
    Save: `${modKey} Enter`,
  },
  'The open or selected findings': {
    Valid: 'V',
    'Invalid, then a digit for why': 'X',
    'Send back to triage': 'T',
    Edit: 'E',
    'Merge duplicates': 'M',
    Delete: '#',
    Undo: `${modKey} Z`,
  },
  'In the report': {
    'Move up': 'Shift K',
    'Move down': 'Shift J',
    Approve: 'A',
    'Review with a note': 'R',
  },
};

export const KeyHelp = memo(() => {
  const [shown, setShown] = useState(false);
  useHotkeys({ '?': () => setShown(true) });
  return (
    <>
      <IconButton
        size="xs"
        variant="ghost"
        color="fg.muted"
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts (?)"
        onClick={() => setShown(true)}
      >
        <Keyboard />
      </IconButton>
      {shown && (
        <Dialog size="lg" title="Keyboard shortcuts" onClose={() => setShown(false)}>
          <DialogBody>
            <Box columnCount={2} columnGap="10" mb="-4">
              {Object.entries(groups).map(([title, keys]) => (
                <Section key={title} title={title} gap="1.5" pb="5" breakInside="avoid">
                  {Object.entries(keys).map(([action, combination]) => (
                    <Flex key={action} align="center" gap="1">
                      <Span flex="1" color="fg.muted">
                        {action}
                      </Span>
                      {combination.split(' ').map((key) => (
                        <Kbd key={key} minW="5" h="5" justifyContent="center">
                          {key}
                        </Kbd>
                      ))}
                    </Flex>
                  ))}
                </Section>
              ))}
            </Box>
          </DialogBody>
        </Dialog>
      )}
    </>
  );
});
