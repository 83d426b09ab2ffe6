#import "theme.typ": colors, fonts

// An empty box lets a line break without adding a character, so a hash can still be copied whole.
#let break-point = box()

#let in-pieces(word) = word.matches(regex("(?s).{1,4}")).map(piece => piece.text).join(break-point)

// Typst lets a word that is wider than its line run off the page. Here, a word of more than `fit`
// characters gets a box, which moves to the next line whole if it can, and else breaks inside.
#let wrapped(string, fit: 36) = {
  if string.len() <= fit { return string }
  let done = 0
  for word in string.matches(regex("[^\s/\p{Han}\p{Hiragana}\p{Katakana}]{" + str(fit) + ",}/?")) {
    string.slice(done, word.start)
    if word.text.len() > 100 { in-pieces(word.text) } else { box(in-pieces(word.text)) }
    done = word.end
  }
  string.slice(done)
}

#let swatch(color) = box(width: 0.68em, height: 0.68em, radius: 50%, fill: rgb(color))

#let styled(run, fit, shade) = {
  let has(style) = run.at(style, default: false)
  let body = wrapped(run.text, fit: fit)
  if has("code") {
    body = text(font: fonts.mono, size: 0.92em, features: (calt: 0), body)
    if shade { body = highlight(fill: colors.codePanel, extent: 1pt, radius: 1.5pt, top-edge: 0.92em, bottom-edge: -0.25em, body) }
  }
  if has("bold") { body = text(weight: 600, body) }
  if has("italic") { body = emph(body) }
  if has("strike") { body = strike(body) }
  if has("muted") { body = text(fill: colors.muted, body) }
  if "swatch" in run { body = swatch(run.swatch) + h(0.5em) + body }
  if "href" in run { body = link(run.href, text(fill: colors.accent, body)) }
  if "to" in run { body = link(label(run.to), text(fill: colors.accent, body)) }
  body
}

// `shade` sets code spans on a tint, which suits running text only.
#let inline(runs, fit: 36, shade: false) = for run in runs { styled(run, fit, shade) }
