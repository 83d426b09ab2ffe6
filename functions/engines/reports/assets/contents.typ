#import "theme.typ": colors, hairline
#import "inline.typ": inline, swatch, wrapped

// Beyond this many, findings are left to their own table and the bookmarks.
#let max-findings = 60

#let section-anchor(number) = label("section-" + str(number))

#let entry(anchor, columns, ..cells) = link(anchor, grid(
  columns: columns + (24pt,),
  ..cells,
  align(right, context counter(page).at(anchor).first()),
))

#let contents(sections) = {
  let findings-of(section) = section.blocks.filter(it => it.kind == "finding")
  let lists-findings = sections.map(section => findings-of(section).len()).sum() <= max-findings
  for (number, section) in sections.enumerate(start: 1) {
    let findings = if lists-findings { findings-of(section) } else { () }
    block(spacing: 0pt, inset: (y: 8pt), stroke: (top: hairline), sticky: findings.len() > 0, text(
      weight: 600,
      entry(section-anchor(number), (24pt, 1fr), text(fill: colors.accent, str(number)), section.title),
    ))
    for it in findings {
      set text(size: 8.5pt)
      set par(leading: 0.55em)
      let id = swatch(it.color) + h(5pt) + text(fill: colors.muted, wrapped(it.id, fit: 9))
      block(spacing: 0pt, inset: (left: 24pt, bottom: 7.5pt), breakable: false, entry(label(it.anchor), (58pt, 1fr), id, inline(it.title)))
    }
  }
}
