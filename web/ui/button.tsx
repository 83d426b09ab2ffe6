import { AbsoluteCenter, type ButtonProps, Button as ChakraButton, Span } from '@chakra-ui/react';
import type { MouseEvent, RefAttributes } from 'react';
import { Spinner } from './spinner.tsx';

type Props = ButtonProps & RefAttributes<HTMLButtonElement>;

const ignore = (event: MouseEvent) => event.preventDefault();

/** While `loading` it ignores presses, yet keeps the focus and its name. Chakra's own would lose both. */
export function Button({ loading, children, ...rest }: Props) {
  if (!loading) return <ChakraButton {...rest}>{children}</ChakraButton>;
  return (
    <ChakraButton {...rest} aria-disabled aria-busy onClick={ignore}>
      <AbsoluteCenter>
        <Spinner size="small" />
      </AbsoluteCenter>
      <Span display="contents" color="transparent">
        {children}
      </Span>
    </ChakraButton>
  );
}

export const IconButton = (props: Props) => <Button px="0" py="0" _icon={{ fontSize: '1.2em' }} {...props} />;
