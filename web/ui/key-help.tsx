import { Box, Flex, Kbd, Span } from '@chakra-ui/react';
import { Keyboard } from 'lucide-react';
import { memo, useState } from 'react';
import { IconButton } from './button.tsx';
import { Dialog, DialogBody } from './dialog.tsx';
import { useHotkeys } from './hotkeys.ts';
import { Section } from './page.tsx';

/** Under each heading, actions and their keys, with a space between keys that are held together. */
type KeyGroups = Record<string, Record<string, string>>;

/** A button, and the "?" key, that list a screen's shortcuts. */
export const KeyHelp = memo(({ groups }: { groups: KeyGroups }) => {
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
