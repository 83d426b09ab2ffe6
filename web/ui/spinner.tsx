import { Spinner as ChakraSpinner } from '@chakra-ui/react';

const sizes = { small: '14px', default: '32px', large: '48px' };

export function Spinner({ size = 'default' }: { size?: keyof typeof sizes }) {
  return (
    <ChakraSpinner
      boxSize={sizes[size]}
      flexShrink="0"
      borderWidth={size === 'small' ? '1.5px' : '2px'}
      animationDuration="0.8s"
    />
  );
}
