import fc from 'fast-check';
import { expect, test } from 'vitest';
import { languages } from '#functions/engines/sources/language-table.ts';
import { languageOf } from '#functions/engines/sources/languages.ts';
import { countLines } from '#functions/engines/sources/line-count.ts';
import { splitLines } from '#shared/domain/common/lines.ts';

/** Each example gives its lines' kinds in order: c for code, # for a comment, and _ for a blank. */
const examples = [
  ['Solidity', 'comments beside code', 'c#c_', 'a; // x\n/// y\n/* z */ b;\n \t\n'],
  ['Solidity', 'an empty line in a comment', '#_#c', '/*\n\n x\n*/ a;'],
  ['Solidity', 'marks in strings', 'cc#', "a = \"/*\";\nb = '\\'/*';\n// c"],
  ['Solidity', 'a string that ends in a backslash', 'c#', 'a = "\\\\"; /*\n*/'],
  ['Solidity', 'quotes in comments', '#c#', '// it\'s\na; /* "\n*/'],
  ['Solidity', 'blocks, which do not nest', '#c', '/* /* */\na;'],
  ['Solidity', 'a block that starts with a slash', '##', '/*/\n*/'],
  ['Solidity', 'a block that never closes', 'c##', 'a;\n/*\nb;'],
  ['Solidity', 'a string that never closes', 'c#', 'a = "x\n// y'],
  ['Solidity', 'no-break spaces', '_#', '\u00a0\n\u00a0// x'],
  ['Rust', 'nested blocks', '##c', '/* /* */\nx */\na;'],
  ['Rust', 'lifetimes', 'c#c', "fn f<'a>(x: &'a u8, y: &'static u8) { /*\n*/\n}"],
  ['Rust', 'a quote as a character', 'c#', "let q = ['\"', '\\''];\n// x"],
  ['Rust', 'raw strings', 'ccc#', 'let s = br#"a"\n// b\n\\"#;\n// c'],
  ['Rust', 'strings over lines', 'ccc', 'let s = "a\n// b\n";'],
  ['Go', 'raw strings', 'ccc#', 's := `a\n// b\n\\`\n// c'],
  ['C', 'digit separators', 'c#', "n = 1'000; /*\n*/"],
  ['C++', 'raw strings', 'ccc#', 's = R"x(a)"\n// b\n)x";\n// c'],
  ['Java', 'text blocks', 'ccc#', 's = """\n// a"\n""";\n// b'],
  ['JavaScript', 'regular expressions', 'cc', 'a = /[/*`]\\/*/;\nb;'],
  ['JavaScript', 'division', 'c#', 'a = b / c; /*\n*/'],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text under test
  ['TypeScript', 'nested templates', 'ccc#', 'a = `${f({}, `\n// b\n`)}`;\n// c'],
  ['Python', 'docstrings', 'c#_#c', 'def f():\n  r"""A\n\n  b"""\n  pass'],
  ['Python', 'a docstring below a comment', '##', '# ====\n"""A"""'],
  ['Python', 'triple quotes as values', 'cccccc', "a = '''\n# b\n'''\nf(\n  '''c'''\n)"],
  ['Python', 'a shebang', 'c#c', '#!/usr/bin/python\n#!x\na = "#"'],
  ['Vyper', 'NatSpec', '####c', '# @version 0.3.7\n"""\n@title A\n"""\nx: uint256'],
  ['Shell', 'hashes that are no comment', 'c#', 'echo $# "a # b"\n  # c'],
  ['SQL', 'doubled quotes', 'c#', "select 'it''s /*\\';\n-- a"],
  ['Lua', 'long comments', '###c', '--[=[\n]]\n]=]\na = 1'],
  ['YAML', 'apostrophes', 'c#', "a: it's\n# b"],
  ['TOML', 'strings over lines', 'ccc#', "a = '''\n# b\n'''\n# c"],
  ['Markdown', 'headings', 'c##', '# A\n<!--\n-->'],
  ['CSS', 'addresses', 'c#', '//a {}\n/* b */'],
  [undefined, 'anything', 'c_c', '// a\n\n# b'],
];

test.each(examples)('%s: %s', (language, _, kinds, text) => {
  const count = (kind) => kinds.split(kind).length - 1;
  for (const lineEnd of ['\n', '\r\n', '\r']) {
    expect(countLines(text.replaceAll('\n', lineEnd), language)).toEqual({
      code: count('c'),
      comment: count('#'),
      blank: count('_'),
    });
  }
});

test('every line is counted once, in any language', () => {
  const unit = fc.constantFrom(...'\n\r "\'`\\#a{}=/', '//', '/*', '*/', '"""', 'r#"', '${', '<!--', '--[[');
  fc.assert(
    fc.property(
      fc.string({ unit, maxLength: 40 }),
      fc.constantFrom(...Object.keys(languages)),
      (text, language) => {
        const { code, comment, blank } = countLines(text, language);
        expect(code + comment + blank).toBe(splitLines(text).length);
        expect(blank).toBe(splitLines(text).filter((line) => line.trim() === '').length);
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  ['src/Token.t.sol', 'Solidity'],
  ['LEGACY.SOL', 'Solidity'],
  ['docker/Dockerfile', 'Dockerfile'],
  ['CMakeLists.txt', 'CMake'],
  ['notes.txt', undefined],
  ['out/Token.sol/README', undefined],
  ['constructor', undefined],
])('the language of %s is %s', (path, language) => expect(languageOf(path)).toBe(language));
