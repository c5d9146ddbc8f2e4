// A card with a name: title and corners, art, type line, text and stats. The art gives way to the text.

#import "text.typ": fitted, fonts, icon, longest-word, overfull, plain, rich, sans

// Each size of text in points, with the share of the room that the art must keep at that size.
#let ladder = ((11, 0.5), (10, 0.46), (9, 0.4), (8, 0.3), (7.2, 0.2), (6.5, 0.12), (6, 0))

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)

#let landscape(ridges, width, height) = for ridge in ridges {
  let step = width / (ridge.heights.len() - 1)
  let peaks = ridge.heights.enumerate().map(((n, share)) => (n * step, share * height))
  place(polygon(fill: rgb(ridge.fill), (0mm, height), ..peaks, (width, height)))
}

#let squares(rows, width, height, colours) = {
  let side = calc.min(width / (rows.first().len() + 1), height / (rows.len() + 1))
  let (left, top) = ((width - side * rows.first().len()) / 2, (height - side * rows.len()) / 2)
  for (y, row) in rows.enumerate() {
    for (x, sign) in row.clusters().enumerate().filter(((_, sign)) => sign == "X") {
      at(left + x * side, top + y * side, square(size: side, fill: colours.paper, stroke: 0.4mm + colours.dark))
    }
  }
}

#let art(card, width, height, taken, u, colours) = block(width: width, height: height, fill: colours.sky, {
  if card.picture != none { place(image(card.picture, width: width, height: height, fit: "cover")) }
  else if card.squares != none { squares(card.squares, width, height, colours) }
  else {
    landscape(card.ridges, width, height)
    let side = calc.min(22 * u, (height - taken) * 0.72)
    let wide = if card.emblem.clusters().len() > 3 { side * 1.8 } else { side }
    if side > 6 * u {
      let (x, y) = ((width - wide) / 2, (height + taken - side) / 2)
      at(x, y, rect(width: wide, height: side, radius: side, fill: colours.paper, stroke: 0.4 * u + colours.dark))
      let style = (fill: colours.dark, ..fonts.serif)
      at(x + wide * 0.12, y, if card.icon == none { fitted(card.emblem, side * 0.55, wide * 0.76, side, style, none) } else {
        image(card.icon, width: wide * 0.76, height: side, fit: "contain")
      })
    }
  }
  place(rect(width: width, height: height, stroke: 0.3 * u + colours.dark))
})

// A number, with its icon or its name under it.
#let badge(figure, width, height, points, face) = {
  let has-caption = figure.caption != ""
  let upper = if has-caption { height * 0.68 } else { height }
  at(width * 0.1, 0mm, fitted(figure.value, points, width * 0.8, upper, fonts.serif, face))
  if figure.icon != none {
    at(0mm, height * 0.58, image(figure.icon, width: width, height: height * 0.36, fit: "contain"))
  } else if has-caption {
    let size = calc.max(points * 0.36, 4pt)
    at(width * 0.04, height * 0.58, fitted(figure.caption, size, width * 0.92, height * 0.38, fonts.sans, face))
  }
}

#let heading-row(card, edge, width, height, u, colours, face) = {
  let coin = height + 0.6 * u
  for (n, figure) in card.corners.enumerate() {
    at(edge + n * (width - coin), edge - 0.9 * u, block(width: coin, height: coin, {
      place(circle(radius: coin / 2, fill: colours.coin, stroke: 0.4 * u + colours.dark))
      badge(figure, coin, coin, card.scale * if figure.caption == "" { 18pt } else { 13pt }, face)
    }))
  }
  let (style, taken) = ((fill: colours.on_fill, ..fonts.serif), coin + u)
  let (x, room) = (edge + calc.min(1, card.corners.len()) * taken, width - card.corners.len() * taken)
  let one-line = measure(text(size: 14pt * card.scale, ..style, card.title)).width
  let size = 14pt * card.scale * calc.clamp(0.99 * room / calc.max(one-line, 1pt), 0.78, 1)
  at(x, edge - 0.6 * u, fitted(card.title, size, room, height - 0.4 * u, style, face))
}

// The largest size at which the text fits, its height at that size, and whether it does.
#let text-size(body, word, width, room, least-art, scale) = {
  let (height, last) = (0mm, 1pt)
  for (points, share) in ladder {
    let (size, left) = (calc.max(5.5, points * calc.min(scale, 1.1)) * 1pt, room - calc.max(least-art, room * share))
    // A text's height goes by the square of its size, so most sizes needn't be tried.
    if share > 0 and height * calc.pow(size / last, 2) * 0.85 > left { continue }
    (height, last) = (measure(block(width: width, text(size: size, body))).height, size)
    let is-narrow = word.len() * size < width or measure(text(size: size, weight: "bold", word)).width <= width
    if height <= left and is-narrow { return (size, height, true) }
  }
  (last, calc.min(height, room - least-art), false)
}

#let named-card(card, whole-width, whole-height, face) = {
  let (u, colours) = (card.scale * 1mm, card.colours.pairs().map(((key, value)) => (key, rgb(value))).to-dict())
  let (edge, head, ribbon, pad, tall) = (3.6 * u, 8.6 * u, 5.2 * u, 2 * u, 9.5 * u)
  let (width, line) = (whole-width - 2 * edge, 0.3 * u + colours.dark)
  let across = calc.max(1, calc.ceil(card.stats.len() / calc.max(1, calc.ceil(card.stats.len() / 5))))
  let rows = card.stats.chunks(across)
  let bottom = whole-height - 5.2 * u - rows.len() * (tall + 0.8 * u)
  let has-text = card.text.len() > 0
  let room = bottom - edge - head - ribbon - if has-text { 2 * pad + 0.6 * u } else { 0mm }

  set block(spacing: 0.75em)
  set par(leading: 0.5em)
  let has-icons = card.price.all(run => type(run) == str or run.icon != none)
  let price = text(size: if has-icons { 13pt } else { 10pt } * card.scale, { set par(leading: 0.8em); rich(card.price) })
  let taken = if card.price.len() > 0 { measure(block(width: width - 2.4 * u, price)).height + 3.6 * u } else { 0mm }
  let has-goods = card.text.flatten().any(run => type(run) == dictionary and "good" in run)
  let body = if has-text { set par(leading: 0.75em) if has-goods; card.text.map(rich).join() }
  let (size, height, fits) = if has-text {
    text-size(body, longest-word(card.text.map(plain).join(" ")), width - 2 * pad, room, taken, card.scale)
  } else { (10pt, 0mm, taken <= room) }
  if not fits { overfull(face) }
  let art-height = calc.max(0mm, if has-text { calc.min(room - height, calc.max(room * 0.62, taken)) } else { room })

  let y = edge + head
  if art-height > 5 * u { at(edge, y, art(card, width, art-height, taken, u, colours)) } else { art-height = 0mm }
  if taken > 0mm { at(edge + 1.2 * u, y + 2.2 * u, block(width: width - 2.4 * u, price)) }
  heading-row(card, edge, width, head, u, colours, face)
  y += art-height
  at(edge, y, rect(width: width, height: ribbon, fill: colours.ribbon, stroke: line))
  let style = (font: sans, weight: "bold", fill: colours.dark.darken(25%))
  at(edge + u, y + 0.5 * u, fitted(card.type, calc.max(5pt, 7pt * card.scale), width - 2 * u, ribbon - u, style, face))
  y += ribbon
  if has-text {
    let inside = calc.max(0mm, bottom - y - 2 * pad)
    at(edge, y, rect(width: width, height: calc.max(0mm, bottom - y), fill: colours.paper, stroke: line))
    let placing = if not fits { top } else if card.text.len() == 1 and height < 3 * size { center + horizon } else { horizon }
    at(edge + pad, y + pad, block(width: width - 2 * pad, height: inside, clip: not fits, align(placing, text(size: size, body))))
  }
  for (down, row) in rows.enumerate() {
    let wide = calc.min(15 * u, (width - (row.len() - 1) * 0.8 * u) / row.len())
    for (n, figure) in row.enumerate() {
      let x = edge + (width - wide) * if row.len() > 1 { n / (row.len() - 1) } else { 1 }
      at(x, bottom + 0.8 * u + down * (tall + 0.8 * u), block(width: wide, height: tall, {
        place(rect(width: wide, height: tall, radius: 1.5 * u, fill: colours.paper, stroke: line))
        badge(figure, wide, tall, 16pt * card.scale, face)
      }))
    }
  }
}
