// A very long report is set in parts, which pdf-parts.ts joins. For any other, `part` is none.
#let part = json(bytes(sys.inputs.part))
#let is-first = part == none or part.index == 0
#let is-last = part == none or part.isLast

#let link-to(anchor, body) = link(if part == none { label(anchor) } else { "anchor:" + anchor }, body)

#let page-of(anchor) = if part == none { context counter(page).at(label(anchor)).first() } else {
  str(part.pages.at(anchor, default: 0))
}

// No part knows how many pages there are in all.
#let page-number = context if part == none { counter(page).display("1 / 1", both: true) } else {
  str(here().page() + part.pagesBefore)
}

#let places = if part != none {
  context [#metadata(query(heading).map(it => (
    anchor: if it.has("label") { str(it.label) } else { "" },
    level: it.level,
    title: it.body.at("text", default: ""),
    page: it.location().page() + part.pagesBefore,
    y: it.location().position().y.pt(),
  )))<places>]
}
