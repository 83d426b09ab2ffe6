// Changes Solidity mechanically, and records where some marked lines go. It works on lines and regular
// expressions, and shares no code with the matcher that it tests.

/** `code` is `text` with comments and the insides of strings blanked. */
const line = (text, code = text, marked = false) => ({ text, code, marked });

const NOT_CODE = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

export function linesOf(source) {
  const text = source.replaceAll('\r\n', '\n');
  const blanked = text.replace(NOT_CODE, (found) =>
    found[0] === '/' ? found.replace(/[^\n]/g, ' ') : `"${'~'.repeat(found.length - 2)}"`,
  );
  const codes = blanked.split('\n');
  return text.split('\n').map((each, at) => line(each, codes[at]));
}

const count = (text, pattern) => text.match(pattern)?.length ?? 0;
const hasCode = ({ code }) => code.trim() !== '';

/** Functions with a body: the indexes of the first line, of the one with the opening brace, and of the last. */
export function functionsIn(lines) {
  return lines.flatMap(({ code }, first) => {
    const name = /^ +function (\w+)\(/.exec(code)?.[1];
    const open = name ? lines.findIndex((each, at) => at >= first && /[{;]/.test(each.code)) : -1;
    if (open < 0 || !/\{\s*$/.test(lines[open].code) || code.search(/\S/) > 4) return [];
    let [last, depth] = [open, 1];
    while (depth > 0 && ++last < lines.length)
      depth += count(lines[last].code, /\{/g) - count(lines[last].code, /\}/g);
    return lines.slice(open + 1, last).some(hasCode) ? { name, first, open, last } : [];
  });
}

const isMarked = ({ marked }) => marked;
const markedFunction = (lines) =>
  functionsIn(lines).find(({ first, last }) => lines.slice(first, last + 1).some(isMarked));
const unmarked = (lines) => lines.map((each) => ({ ...each, marked: false }));
const replaced = (each, pattern, by) =>
  line(each.text.replace(pattern, by), each.code.replace(pattern, by), each.marked);
const isStatement = ({ code }) =>
  /^\s*[a-z_].*;\s*$/i.test(code) && count(code, /\(/g) === count(code, /\)/g);

export function changer(random) {
  const below = (limit) => Math.floor(random() * limit);
  const pick = (items) => items[below(items.length)];
  const fresh = () => `v${below(1e9).toString(36)}`;
  const statement = () => line(`        require(${fresh()} != ${below(99)});`);
  const newFunction = () => [
    line(`    function ${fresh()}() internal {`),
    statement(),
    line('    }'),
    line(''),
  ];

  /** The line with one number, operator or name changed. */
  function edited(each) {
    const spots = [...each.code.matchAll(/\b\d+\b|==|!=|[<>]=| [-+*/] |\b[a-z_]\w*/gi)];
    const { 0: found, index } = pick(spots);
    const by = /^\d/.test(found) ? `${found}1` : /^\w/.test(found) ? fresh() : found === '==' ? '!=' : ' == ';
    const splice = (text) => text.slice(0, index) + by + text.slice(index + found.length);
    return line(splice(each.text), splice(each.code), each.marked);
  }
  const isEditable = ({ code }) => /\b[a-z_]/i.test(code);

  /** A copy of some lines in which one that is not marked differs. Undefined if there is none. */
  function nearCopy(lines) {
    const victim = pick(lines.slice(1).filter((each) => !each.marked && isStatement(each)));
    return victim && unmarked(lines.map((each) => (each === victim ? edited(each) : each)));
  }

  function rewrap(each) {
    const open = each.code.indexOf('(');
    const close = each.code.lastIndexOf(')');
    if (open < 0 || close < open + 12 || random() < 0.4) return [each];
    const commas = [...each.code.matchAll(/,/g)]
      .map(({ index }) => index + 1)
      .filter((at) => open < at && at < close);
    const cuts = [0, open + 1, ...commas, close, each.text.length];
    return cuts
      .slice(1)
      .map((end, at) => line(each.text.slice(cuts[at], end), each.code.slice(cuts[at], end), each.marked));
  }

  function joined(lines) {
    return lines.reduce((all, each) => {
      const last = all.at(-1);
      const fits = last?.marked === each.marked && last.text.length === last.code.trimEnd().length;
      if (!fits || !/[(,]$/.test(last.code) || !hasCode(each)) all.push(each);
      else all[all.length - 1] = line(`${last.text} ${each.text}`, `${last.code} ${each.code}`, each.marked);
      return all;
    }, []);
  }

  return {
    pick,
    fresh,
    nearCopy,

    /** Marks one line, a few, or a whole function. With `whole`, only lines that can go without breaking the rest. */
    mark(lines, whole) {
      const { first, open, last } = pick(functionsIn(lines));
      const body = lines.slice(open + 1, last).filter(hasCode);
      const start = body.indexOf(pick(body.filter(whole ? isStatement : isEditable)));
      const style = random();
      let chosen = body.slice(start, start + (style < 0.45 ? 1 : 2 + below(7)));
      if (whole && !chosen.every(isStatement)) chosen = chosen.slice(0, 1);
      const [from, to] =
        style > 0.85 || start < 0
          ? [first, last]
          : [chosen[0], chosen.at(-1)].map((each) => lines.indexOf(each));
      return lines.map((each, at) => ({ ...each, marked: from <= at && at <= to }));
    },

    /** New comments, statements and functions, anywhere but among the marked lines. */
    pad(lines) {
      const own = markedFunction(lines);
      const starts = new Set(functionsIn(lines).map(({ first }) => first));
      return lines.flatMap((each, at) => {
        if (each.marked && lines[at - 1]?.marked) return each;
        if (starts.has(at) && random() < 0.2) return [...newFunction(), each];
        const isInBody = own && own.open < at && at <= own.last && isStatement(lines[at - 1]);
        return isInBody && random() < 0.3 ? [line('        // Reviewed.', ''), statement(), each] : each;
      });
    },

    shuffleFunctions(lines) {
      const slots = functionsIn(lines);
      const order = slots.map((slot) => [random(), slot]).sort((a, b) => a[0] - b[0]);
      const result = [...lines];
      for (const [at, { first, last }] of [...slots.entries()].reverse())
        result.splice(first, last - first + 1, ...lines.slice(order[at][1].first, order[at][1].last + 1));
      return result;
    },

    /** Gives [what is left, the marked function]. */
    cutFunction(lines) {
      const { first, last } = markedFunction(lines);
      return [lines.toSpliced(first, last - first + 1), lines.slice(first, last + 1)];
    },

    renameFunction(lines) {
      const call = new RegExp(`\\b${markedFunction(lines).name}(?=\\()`, 'g');
      const name = fresh();
      return lines.map((each) => replaced(each, call, name));
    },

    /** Adds a function under another name that differs from the marked one in one line. */
    addLookAlike(lines) {
      const { first, last, name } = markedFunction(lines);
      const [head, ...body] = nearCopy(lines.slice(first, last + 1)) ?? [];
      return head
        ? lines.toSpliced(pick([first, last + 1]), 0, replaced(head, name, fresh()), ...body)
        : lines;
    },

    /** Breaks or joins lists, and changes indents, spacing, quotes and comments. */
    reformat(lines) {
      const wrapped = random() < 0.6 ? lines.flatMap(rewrap) : joined(lines);
      const [indent, bare] = [pick(['\t', '  ', '        ']), random() < 0.4];
      return wrapped.flatMap((each) => {
        if (bare && !hasCode(each)) return [];
        const keep = (character, at) => (each.code[at] === ' ' && character !== ' ' ? ' ' : character);
        const text = bare ? each.text.replace(/[\s\S]/g, keep) : each.text;
        const quote = (found, at) => (each.code[at] === '"' && !text.includes("'") ? "'" : found);
        const spaced = (found, at) => (each.code[at] === found ? ` ${found} ` : found);
        const styled = text
          .replace(/"/g, quote)
          .replace(/[(),]/g, spaced)
          .replace(/^( {4})+/, (all) => indent.repeat(all.length / 4));
        return { ...each, text: styled };
      });
    },

    /** Edits a marked line, or puts a statement between two, or takes one out from between two. */
    edit(lines) {
      const marked = lines.filter((each) => each.marked && hasCode(each));
      const inner = pick(marked.slice(1, -1).filter(isStatement));
      const style = inner ? random() : 1;
      if (style < 0.3) return lines.toSpliced(lines.indexOf(inner) + 1, 0, { ...statement(), marked: true });
      if (style < 0.5) return lines.filter((each) => each !== inner);
      const victim = pick(marked.filter(isEditable));
      return lines.map((each) => (each === victim ? edited(each) : each));
    },
  };
}

/** The marked code's lines, counted from 1. */
export function markedRange(lines) {
  const isIn = (each) => each.marked && hasCode(each);
  return lines.some(isIn)
    ? { start: lines.findIndex(isIn) + 1, end: lines.findLastIndex(isIn) + 1 }
    : undefined;
}

export const markedCode = (lines) => lines.flatMap((each) => (each.marked ? each.code : [])).join('');
