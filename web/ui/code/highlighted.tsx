import { useEffect, useState } from 'react';
import type { Token } from './highlight.ts';

/** A piece of code as coloured text. It shows plain until its grammar has been fetched. */
export function Highlighted({ code, language }: { code: string; language: string }) {
  const [done, setDone] = useState<{ code: string; tokens: Token[] }>();
  useEffect(() => {
    let wanted = true;
    import('./highlight.ts')
      .then(({ highlight }) => highlight(code, language))
      .then((tokens) => wanted && setDone({ code, tokens }), console.warn);
    return () => {
      wanted = false;
    };
  }, [code, language]);

  if (done?.code !== code) return code;
  return done.tokens.map(({ text, color }, index) => (
    <span key={index} style={{ color }}>
      {text}
    </span>
  ));
}
