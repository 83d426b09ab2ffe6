#import "theme.typ": colors, eyebrow, hairline
#import "inline.typ": inline

#let alignments = (left: left, center: center, right: right)

// A row stays on one page, unless it is so long that it might not fit on any.
#let may-break(cells, fits) = cells.zip(fits).any(((runs, fit)) => {
  runs.map(run => run.text.len() / fit + run.text.split("\n").len() - 1).sum(default: 0) > 20
})

#let data-table(it) = {
  set text(size: 8.5pt)
  set par(leading: 0.62em)
  let total = it.columns.map(column => column.weight).sum()
  // How many wide characters surely fit in each column.
  let fits = it.columns.map(column => calc.clamp(int(column.weight / total * 70) - 2, 4, 36))
  let count = it.rows.len()
  block(above: 1.3em, below: 1.6em, breakable: count > 6 or it.rows.any(row => may-break(row, fits)), table(
    columns: it.columns.map(column => column.weight * 1fr),
    align: it.columns.map(column => alignments.at(column.align)),
    inset: (x: 6pt, y: 6.5pt),
    stroke: (_, y) => (bottom: hairline),
    fill: (_, y) => if y == 0 { colors.panel },
    table.header(..it.columns.zip(fits).map(((column, fit)) => table.cell(breakable: false, eyebrow(inline(column.title, fit: fit))))),
    ..for row in it.rows {
      let breakable = may-break(row, fits)
      row.zip(fits).map(((runs, fit)) => table.cell(breakable: breakable, inline(runs, fit: fit)))
    },
  ))
}

#let facts(it) = block(above: 1.3em, below: 1.6em, {
  set text(size: 9pt)
  grid(
    columns: (24%, 1fr),
    inset: (y: 6.5pt),
    stroke: (y: hairline),
    ..for fact in it.facts { (text(fill: colors.muted, fact.label), inline(fact.value)) },
  )
})
