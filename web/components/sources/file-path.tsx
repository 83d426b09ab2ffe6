import { Span } from '@chakra-ui/react';
import { baseName } from '#shared/domain/sources/location.ts';

/** A path on one line. Where it doesn't fit, its folders give way before the file's name does. */
export function FilePath({ path }: { path: string }) {
  const name = baseName(path);
  return (
    <Span display="flex" minW="0" title={path}>
      <Span truncate color="fg.muted">
        {path.slice(0, -name.length)}
      </Span>
      <Span truncate flexShrink="0" maxW="full" fontWeight="medium">
        {name}
      </Span>
    </Span>
  );
}
