import { Dialog as Chakra, CloseButton, Portal, Text } from '@chakra-ui/react';
import { type ReactNode, useRef } from 'react';
import { ask } from './ask.tsx';
import { Button } from './button.tsx';
import { useFocusReturn } from './focus.ts';

export interface DialogProps extends Pick<Chakra.RootProps, 'size' | 'role'> {
  title: string;
  onClose: () => void;
  /** A `DialogBody`, then a `DialogFooter`. */
  children: ReactNode;
}

/** Open for as long as it is rendered. A click beside it doesn't close it, so that no typing is lost. */
export function Dialog({ title, onClose, children, ...rest }: DialogProps) {
  const content = useRef<HTMLDivElement>(null);
  useFocusReturn();
  const firstControl = () =>
    content.current?.querySelector<HTMLElement>(
      '[data-autofocus], input:not([type=hidden], [type=file]), textarea, select',
    ) ?? null;
  return (
    <Chakra.Root
      open
      onOpenChange={onClose}
      closeOnInteractOutside={false}
      scrollBehavior="inside"
      initialFocusEl={firstControl}
      {...rest}
    >
      <Portal>
        <Chakra.Backdrop />
        <Chakra.Positioner px="4">
          <Chakra.Content ref={content} my={rest.size === 'cover' ? '0' : '5vh'} maxH="90vh">
            <Chakra.Header px="5" pt="4" pb="2" pe="12">
              <Chakra.Title textStyle="lg" lineHeight="short" overflowWrap="anywhere">
                {title}
              </Chakra.Title>
            </Chakra.Header>
            {children}
            <Chakra.CloseTrigger asChild top="3.5" insetEnd="3">
              <CloseButton size="xs" />
            </Chakra.CloseTrigger>
          </Chakra.Content>
        </Chakra.Positioner>
      </Portal>
    </Chakra.Root>
  );
}

export function DialogBody({ children }: { children: ReactNode }) {
  return (
    <Chakra.Body display="flex" flexDirection="column" gap="4" px="5" pt="2" pb="5" position="relative">
      {children}
    </Chakra.Body>
  );
}

export function DialogFooter({ children }: { children: ReactNode }) {
  return (
    <Chakra.Footer gap="2" px="5" py="3" borderTopWidth="1px">
      {children}
    </Chakra.Footer>
  );
}

interface Question {
  title: string;
  message: ReactNode;
  /** The button that goes ahead, as a verb. */
  action: string;
  danger?: boolean;
}

/** `if (await confirm({...}))` */
export const confirm = ({ title, message, action, danger }: Question) =>
  ask<boolean>((answer) => (
    <Dialog role="alertdialog" size="sm" title={title} onClose={() => answer(false)}>
      <DialogBody>
        <Text color="fg.muted">{message}</Text>
      </DialogBody>
      <DialogFooter>
        <Button onClick={() => answer(false)}>Cancel</Button>
        <Button variant="solid" colorPalette={danger ? 'red' : 'accent'} onClick={() => answer(true)}>
          {action}
        </Button>
      </DialogFooter>
    </Dialog>
  ));
