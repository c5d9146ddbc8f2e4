// The pages of sheets.py.

#import "card.typ": named-card
#import "drawing.typ": centred, draw, point
#import "text.typ": serif

#let data = json("data.json")
#set document(title: data.title, keywords: "Cards by Rulewright", date: none)
#set text(font: serif, fill: rgb("#1d1d22"), hyphenate: false, overhang: false)
#set par(leading: 0.4em, linebreaks: "simple")
#set page(margin: 0mm, fill: if data.paper { auto } else { none })

#let sizes = data.faces.map(face => face.size)
#let drawn = data.faces.enumerate().map(((number, face)) => {
  let (width, height) = point(face.size)
  block(width: width, height: height, context {
    draw(face.shapes, face.size, number)
    if face.card != none { named-card(face.card, width, height, number) }
  })
})

#let faces-of(sheet) = {
  for (number, centre, turn, bleed) in sheet.faces.filter(placed => placed.last() > 0) {
    let face = data.faces.at(number)
    let (width, height) = point(face.size)
    let ground = block(width: width, height: height, draw(face.bleed, face.size, none))
    centred(centre, face.size, ground, turn: turn, grow: bleed)
  }
  for (number, centre, turn, _) in sheet.faces {
    centred(centre, sizes.at(number), drawn.at(number), turn: turn)
  }
}

#for sheet in data.pages {
  let (width, height) = point(sheet.size)
  page(width: width, height: height, {
    if sheet.window == none { faces-of(sheet) } else {
      let ((x, y), (width, height)) = sheet.window.map(point)
      let whole = place(dx: -x, dy: -y, block(width: width, height: height, faces-of(sheet)))
      place(dx: x, dy: y, block(width: width, height: height, clip: true, whole))
    }
    draw(sheet.marks, sheet.size, none)
  })
}
