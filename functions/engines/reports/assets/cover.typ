#import "theme.typ": colors, eyebrow, pill
#import "inline.typ": wrapped

#let rings = for step in range(14) {
  let radius = 46pt + step * 27pt
  let stroke = 0.7pt + colors.coverAccent.transparentize(48% + step * 3.6%)
  place(top + right, dx: radius - 70pt, dy: 150pt - radius, circle(radius: radius, stroke: stroke))
}

#let particulars(report, size) = grid(
  columns: report.cover.slice(1).map(_ => 1fr) + (auto,),
  column-gutter: 16pt,
  ..report.cover.map(fact => stack(
    spacing: 9pt,
    eyebrow(fact.label, fill: colors.coverAccent),
    text(size: size, wrapped(fact.text, fit: 10)),
  )),
)

#let cover(report) = page(fill: colors.cover, background: rings, header: none, footer: none, margin: 24mm, {
  set text(fill: colors.coverText)
  set par(spacing: 0pt, leading: 0.45em)
  if "logo" in report {
    // Logos are drawn for white paper.
    block(fill: colors.paper, inset: 10pt, radius: 4pt, context {
      let wide = measure(image(report.logo, height: 38pt)).width > 190pt
      if wide { image(report.logo, width: 190pt, alt: report.firm) } else { image(report.logo, height: 38pt, alt: report.firm) }
    })
  } else {
    block(width: 70%, text(size: 15pt, weight: 600, wrapped(report.firm, fit: 20)))
  }
  v(1.5fr)

  text(size: 12pt, weight: 600, fill: colors.coverAccent, report.engagement)
  let length = report.subject.len()
  let size = if length <= 40 { 42pt } else if length <= 90 { 30pt } else { 22pt }
  block(above: 20pt, below: 22pt, text(size: size, weight: 600, tracking: -0.02em, wrapped(report.subject, fit: 10)))
  text(size: 20pt, fill: colors.coverText.transparentize(20%), report.title)
  if "caveat" in report {
    block(above: 34pt, below: 14pt, pill(report.caveat.label, size: 9pt))
    block(width: 62%, par(leading: 0.75em, text(size: 9pt, fill: colors.coverText.transparentize(25%), report.caveat.text)))
  }
  v(1fr)

  line(length: 100%, stroke: 0.5pt + colors.coverAccent.transparentize(50%))
  v(16pt)
  particulars(report, 10.5pt)
})

// Closes the last page, so that a reader knows that nothing is missing.
#let colophon(report) = {
  v(1fr)
  block(width: 100%, fill: colors.cover, inset: 18pt, breakable: false, text(fill: colors.coverText, particulars(report, 9pt)))
}
