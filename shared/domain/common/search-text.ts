/** Letters that Unicode does not take apart into a plain one and an accent. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i' };

/** A text as searches compare it: "zurich" finds "Zürich". */
export const searchable = (text: string) =>
  text
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN[letter] ?? letter);

/** Says whether some texts hold, between them, every word of `query`. */
export function finderOf(query: string) {
  const words = searchable(query).split(/\s+/);
  return (...texts: (string | undefined)[]) => {
    const text = searchable(texts.join(' '));
    return words.every((word) => text.includes(word));
  };
}
