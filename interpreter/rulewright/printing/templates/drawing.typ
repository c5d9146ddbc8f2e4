// Draws the shapes of drawing.py.

#import "text.typ": fitted, fonts

#let point(xy) = (xy.at(0) * 1mm, xy.at(1) * 1mm)

// typst finds a thing's middle only after cutting its size down to the room round it. So it is turned about a point.
#let centred(centre, size, body, turn: 0, grow: 0) = {
  let ((x, y), (width, height)) = (point(centre), point(size))
  if turn == 0 and grow == 0 { return place(top + left, dx: x - width / 2, dy: y - height / 2, body) }
  let pinned = block(width: 0mm, height: 0mm, place(top + left, dx: -width / 2, dy: -height / 2, body))
  let (across, down) = size.map(side => (1 + 2 * grow / side) * 100%)
  place(top + left, dx: x, dy: y, rotate(turn * 1deg, scale(x: across, y: down, pinned)))
}

#let paint(shape, size) = (
  fill: if "picture" in shape {
    let (width, height) = point(size)
    tiling(size: (width, height), relative: "self", image(shape.picture, width: width, height: height, fit: "cover"))
  } else if shape.fill != none { rgb(shape.fill) },
  stroke: if shape.line != none { (paint: rgb(shape.line), thickness: shape.weight * 1mm, join: "round") },
)

#let path(shape, whole) = {
  let (first, ..rest) = shape.steps.map(step => step.map(point))
  let steps = rest.map(step => if step.len() == 1 { curve.line(..step) } else { curve.quad(..step) })
  if shape.closed { steps.push(curve.close(mode: "straight")) }
  place(top + left, curve(..paint(shape, whole), curve.move(..first), ..steps))
}

#let words(shape, face) = {
  let style = (fill: rgb(shape.colour), ..fonts.at(shape.font))
  let (size, room) = (shape.points * 1pt, if shape.size == none { (120, 60) } else { shape.size })
  let (width, height) = point(room)
  let body = if shape.size == none {
    block(width: width, height: height, align(center + horizon, text(size: size, ..style, shape.text)))
  } else {
    fitted(shape.text, size, width, height, style, if shape.font != "footer" { face })
  }
  centred(shape.centre, room, body, turn: shape.turn)
}

// `whole` is the size of the drawing. It needs a context, to measure words in.
#let draw(shapes, whole, face) = for shape in shapes {
  if shape.kind == "path" { path(shape, whole) } else if shape.kind == "label" { words(shape, face) } else {
    let (width, height) = point(shape.size)
    centred(shape.centre, shape.size, if shape.kind == "picture" {
      image(shape.file, width: width, height: height, fit: shape.fit)
    } else if shape.kind == "disc" {
      ellipse(width: width, height: height, ..paint(shape, shape.size))
    } else {
      rect(width: width, height: height, radius: shape.radius * 1mm, ..paint(shape, shape.size))
    })
  }
}
