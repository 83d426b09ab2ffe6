import { Box, createToaster, Portal, Stack, Toast, Toaster } from '@chakra-ui/react';
import { messageOf, NoResponse } from '#shared/domain/common/refusal.ts';

const toaster = createToaster({ placement: 'bottom-end', gap: 8, offsets: '1rem' });

/** Why something failed, in words for the user. */
export const reasonOf = (error: unknown) =>
  error instanceof NoResponse ? "No Response: the server can't be reached." : messageOf(error);

let lastSuccess: string | undefined;

export const toast = {
  /** It replaces the success before it, so that quick work doesn't pile them up. */
  success(title: string, action?: { label: string; onClick: () => void }) {
    if (lastSuccess) toaster.remove(lastSuccess);
    lastSuccess = toaster.create({ type: 'success', title, action, duration: action ? 8_000 : 2_500 });
  },
  warning(title: string) {
    toaster.warning({ title });
  },
  failure(title: string, error: unknown) {
    toaster.error({ title, description: reasonOf(error), duration: 10_000 });
  },
};

export function Toasts() {
  return (
    <Portal>
      <Toaster toaster={toaster}>
        {({ type, title, description, action }) => (
          <Toast.Root
            w="xs"
            py="3"
            ps="3"
            pe="9"
            gap="2.5"
            bg="bg.panel!"
            color="fg!"
            borderWidth="1px"
            borderRadius="l3"
            boxShadow="floating"
          >
            <Box color={`fg.${type}`}>
              <Toast.Indicator />
            </Box>
            <Stack gap="0.5" flex="1" minW="0">
              <Toast.Title>{title}</Toast.Title>
              {description && (
                <Toast.Description color="fg.muted" opacity="1" overflowWrap="anywhere">
                  {description}
                </Toast.Description>
              )}
            </Stack>
            {action && (
              <Toast.ActionTrigger h="5" px="1" border="none" color="accent.fg" cursor="pointer">
                {action.label}
              </Toast.ActionTrigger>
            )}
            <Toast.CloseTrigger top="2.5" insetEnd="2" cursor="pointer" />
          </Toast.Root>
        )}
      </Toaster>
    </Portal>
  );
}
