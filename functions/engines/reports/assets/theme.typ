#let theme = json(bytes(sys.inputs.theme))
#let colors = theme.palette.pairs().map(((name, hex)) => (name, rgb(hex))).to-dict()
#let fonts = theme.fonts
#let hairline = 0.5pt + colors.line

#let eyebrow(body, fill: colors.muted) = text(size: 7.5pt, weight: 600, fill: fill, body)

#let pill(body, size: 7pt) = box(
  fill: colors.caveatPanel,
  radius: 2pt,
  inset: (x: 0.7em * (size / 9.5pt)),
  outset: (y: 0.45 * size),
  text(size: size, weight: 600, fill: colors.caveat, upper(body)),
)

// Moves on to the next page unless this much room is left on this one.
#let needs(room, above: 0pt) = {
  block(height: room, above: above, below: 0pt, breakable: false)
  v(-room)
}
