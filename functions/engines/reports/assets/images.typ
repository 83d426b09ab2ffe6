#import "theme.typ": colors, hairline
#import "inline.typ": wrapped

#let pictures = json(bytes(sys.inputs.pictures))

// A tall image continues over several pages, each of which shows one part of it.
#let picture(it) = layout(room => {
  let (path, width, height, partHeight, tops) = pictures.at(it.id)
  let unit = calc.min(1pt, room.width / width)
  let (width, height) = (width * unit, height * unit)
  for top in tops {
    let captioned = it.caption != "" and top == tops.last()
    block(width: width, height: partHeight * unit, clip: true, stroke: hairline, breakable: false, sticky: captioned, place(
      dy: -top * unit,
      box(width: width, height: height, image(path, width: width, height: height, alt: it.caption)),
    ))
  }
  if it.caption != "" { block(above: 8pt, text(size: 8pt, fill: colors.muted, wrapped(it.caption))) }
})
