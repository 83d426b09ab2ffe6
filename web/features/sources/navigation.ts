import { useMemo } from 'react';
import { type CodeSymbol, codeApi } from '#shared/contracts/workbench.ts';
import { baseName } from '#shared/domain/sources/location.ts';
import { api } from '#web/api/client.ts';
import { useAction } from '#web/api/mutations.ts';
import { useApi } from '#web/api/queries.ts';
import { FOREVER, useFileContent } from '#web/api/source.ts';
import type { Name } from '#web/ui/code/follow.ts';
import { type OutlineEntry, outlineOf } from '#web/ui/code/outline.ts';
import { toast } from '#web/ui/toast.tsx';
import { useCodeAddress } from './code-address.ts';

export const isSolidity = (path: string) => /\.sol$/i.test(path);

type Entry = OutlineEntry & { signature?: string };

const entriesOf = (symbols: CodeSymbol[]): Entry[] =>
  symbols
    .filter(({ kind }) => kind !== 'member')
    .map((symbol) => ({ ...symbol, nested: Boolean(symbol.container) }));

/** A file's declarations as a query: the server's for Solidity, and otherwise those that patterns find. */
export function useOutline(root: string, path: string) {
  const enabled = isSolidity(path);
  const input = { params: { source: root }, query: { file: path } };
  const served = useApi(codeApi.outline, input, { ...FOREVER, enabled, select: entriesOf });
  const { data: file, error, refetch } = useFileContent(root, path);
  const data = useMemo(
    (): Entry[] | undefined => file && (outlineOf(path, file.content) ?? []),
    [path, file],
  );
  return enabled ? served : { data, error, refetch };
}

/** Goes to where a name in a Solidity file is declared. */
export function useGoToDefinition(root: string, file: string) {
  const { open } = useCodeAddress();
  const { mutate } = useAction(
    ({ line, column }: Name) =>
      api.call(codeApi.definition, { params: { source: root }, query: { file, line, column } }),
    { failure: 'Go to Definition Failed' },
  );
  return (name: Name) =>
    mutate(name, {
      onSuccess([best, other]) {
        if (!best) return toast.warning(`No declaration of ${name.text} was found in this source`);
        open(best.path, best.line);
        if (!other) return;
        const label = `${baseName(other.path)}:${other.line}`;
        toast.success('Another Declaration Fits', { label, onClick: () => open(other.path, other.line) });
      },
    });
}
