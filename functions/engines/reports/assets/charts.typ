#import "theme.typ": colors, eyebrow, hairline
#import "inline.typ": inline, swatch, wrapped

#let figures(it) = block(below: 18pt, breakable: false, grid(
  columns: it.figures.map(figure => calc.max(figure.text.len(), 7) * 1fr),
  column-gutter: 7pt,
  inset: (x: 11pt, y: 12pt),
  fill: colors.panel,
  ..it.figures.map(figure => stack(
    spacing: 9pt,
    text(size: 19pt, weight: 600, tracking: -0.02em, wrapped(figure.text, fit: 16)),
    eyebrow(figure.label),
  )),
))

#let donut(slices, size: 92pt, thickness: 14pt) = box(width: size, height: size, {
  let shown = slices.filter(slice => slice.count > 0)
  let total = shown.map(slice => slice.count).sum()
  let at(angle, radius) = (size / 2 + radius * calc.sin(angle), size / 2 - radius * calc.cos(angle))
  let start = 0deg
  for slice in shown {
    let sweep = 360deg * slice.count / total
    let gap = if shown.len() > 1 { calc.min(1.6deg, sweep / 3) } else { 0deg }
    let steps = calc.ceil(sweep / 2deg)
    let angles = range(steps + 1).map(step => start + gap / 2 + (sweep - gap) * step / steps)
    let outer = angles.map(angle => at(angle, size / 2))
    let inner = angles.rev().map(angle => at(angle, size / 2 - thickness))
    place(polygon(fill: rgb(slice.color), ..outer, ..inner))
    start += sweep
  }
  place(center + horizon, text(size: 17pt, weight: 600, str(total)))
})

#let legend(slices) = {
  set text(size: 8.5pt)
  grid(
    columns: (auto, 1fr, auto),
    column-gutter: 5pt,
    row-gutter: 8pt,
    ..for slice in slices {
      let fill = if slice.count > 0 { colors.ink } else { colors.muted }
      (swatch(slice.color), text(fill: fill, slice.label), align(right, text(fill: fill, weight: 600, str(slice.count))))
    },
  )
}

#let charts(it) = block(above: 20pt, below: 16pt, breakable: false, grid(
  columns: it.charts.map(_ => 1fr),
  column-gutter: 7pt,
  inset: 13pt,
  stroke: hairline,
  ..it.charts.map(chart => stack(
    spacing: 13pt,
    eyebrow(chart.title),
    grid(columns: (auto, 1fr), column-gutter: 16pt, align: horizon, donut(chart.slices), legend(chart.slices)),
  )),
))

#let callout(it) = block(width: 100%, above: 20pt, inset: 16pt, fill: colors.panel, stroke: (left: 2.5pt + colors.accent), breakable: false, {
  block(below: 10pt, text(size: 13pt, weight: 600, it.title))
  inline(it.runs)
})
