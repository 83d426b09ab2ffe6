#import "theme.typ": colors, fonts
#import "parts.typ": link-to

// An empty box lets a line break without adding a character, so a hash can still be copied whole.
#let break-point = box()

#let identifier-part = regex("(?s)[A-Z][a-z]{2,8}|[A-Z]{2,3}[0-9]{1,4}|[a-z]{3,8}|.{1,3}?[_.,=&]|.[^A-Z]{0,3}")
#let in-pieces(word, piece) = word.matches(piece).map(match => match.text).join(break-point)

#let broken(word, fit) = if word.len() <= 100 {
  // The box moves to the next line whole if it fits there, and else breaks inside.
  box(in-pieces(word, identifier-part))
} else {
  // Layout time grows with the square of a paragraph's break points, so calldata gets few.
  let size = if word.len() > 2000 { fit } else { 4 }
  in-pieces(word, regex(".{1," + str(size) + "}"))
}

// Lines already break at spaces, between ideographs, and after a slash that no digit or sign follows.
#let long-word(fit) = regex("(?:[^ \n/\p{Han}\p{Hiragana}\p{Katakana}]|/[[:digit:][:punct:]]){" + str(fit) + ",}/?")

// Typst lets a word that is wider than its line run off the page. Here, words of `fit` characters may break.
#let wrapped(string, fit: 36) = {
  if string.len() <= fit { return string }
  let done = 0
  for word in string.matches(long-word(fit)) {
    string.slice(done, word.start)
    broken(word.text, fit)
    done = word.end
  }
  string.slice(done)
}

// A line may end after a hyphen, and a reader's program then drops it from a copy, as that of a hyphenated word.
#let hyphenated = (code: regex("[^ \n]*-[^ \n]*"), prose: regex("\\b[A-Z][A-Z0-9]*-[0-9]+\\b|\\B--?[a-z][a-z-]*"))

// Like `wrapped`, but each match of `pattern` that fits stays on one line.
#let unparted(string, pattern, fit: 36) = {
  if not string.contains("-") { return wrapped(string, fit: fit) }
  let done = 0
  for word in string.matches(pattern).filter(word => word.text.len() <= fit) {
    wrapped(string.slice(done, word.start), fit: fit)
    box(word.text)
    done = word.end
  }
  wrapped(string.slice(done), fit: fit)
}

#let swatch(color) = box(width: 0.68em, height: 0.68em, radius: 50%, fill: rgb(color))

#let drawn(run) = {
  let (svg, width, height, depth, ..) = run.drawing
  box(baseline: depth * 1em, image(bytes(svg), format: "svg", width: width * 1em, height: height * 1em, alt: run.text))
}

#let styled(run, fit, shade) = {
  if "drawing" in run { return drawn(run) }
  let has(style) = run.at(style, default: false)
  let body = if "to" in run { box(run.text) } else {
    unparted(run.text, if has("code") { hyphenated.code } else { hyphenated.prose }, fit: fit)
  }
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
  if "to" in run { body = link-to(run.to, text(fill: colors.accent, body)) }
  body
}

// `shade` sets code spans on a tint, which suits running text only.
#let inline(runs, fit: 36, shade: false) = for run in runs { styled(run, fit, shade) }
