#import "theme.typ": colors, pill
#import "parts.typ": page-number

#let margin = (x: 21mm, top: 27mm, bottom: 24mm)

#let shortened(string) = {
  let letters = string.replace("\n", " ").clusters()
  while letters.sum(default: "").len() > 54 { letters = letters.slice(0, -2) + ("…",) }
  letters.join()
}

#let across(start, end) = text(size: 7.5pt, fill: colors.muted, grid(columns: (1fr, auto), column-gutter: 12pt, start, end))

// Names the finding or section that runs on from the page before, if one does.
#let continued = context {
  let earlier = query(selector(heading).before(here())).at(-1, default: none)
  let next = query(selector(heading).after(here())).at(0, default: none)
  let opens-page = next != none and {
    let (page, y) = next.location().position()
    // A finding's heading sits a little way down its card.
    page == here().page() and y < margin.top + 45pt
  }
  if earlier != none and not opens-page [#if earlier.level == 2 { earlier.supplement } else { earlier.body }, continued]
}

#let header(report) = across(
  text(weight: 600, shortened(report.subject)) + h(8pt) + report.title,
  continued + if "caveat" in report { h(10pt) + pill(report.caveat.label) },
)

#let footer(report) = across(shortened(report.firm), page-number)
