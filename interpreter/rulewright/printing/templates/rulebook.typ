// The rulebook of book.py.

#import "drawing.typ": draw, point
#import "text.typ": direction, sans, serif

#let book = json("data.json")
#let (accent, rule, faint) = (rgb("#24486b"), rgb("#d5dde5"), rgb("#505058"))
#let said(words) = { set text(dir: direction(words)); block(width: 100%, words) }

#set document(title: book.title, keywords: "Rules by Rulewright", date: none)
#set text(font: serif, size: 11pt, fill: rgb("#1d1d22"))
#set par(leading: 0.55em, spacing: 0.9em)
#set list(indent: 0.5em, spacing: 0.55em)
#let (width, height) = point(book.paper)
#set page(width: width, height: height, margin: (x: 24mm, y: 22mm), footer: context {
  set text(font: sans, size: 7.5pt, fill: faint)
  grid(columns: (1fr, auto), book.title, counter(page).display())
})
#show heading: it => block(
  width: 100%, above: 1.7em, below: 0.8em, sticky: true, inset: (bottom: 0.4em), stroke: (bottom: 1pt + accent),
  text(font: sans, size: 12pt, fill: accent, it.body),
)

#let bullets(points) = list(..points.map(one => {
  said(one.text)
  if one.under.len() > 0 { block(above: 0.55em, bullets(one.under)) }
}))

#let broken(words) = words.replace(regex("\\S{3,} "), found => found.text.trim() + "\n")

#let tabled(part) = {
  let (headings, ..rows) = part.rows
  let has_prose = rows.any(row => row.any(words => words.len() > 40))
  set text(size: calc.clamp(95 / headings.len(), 5, 9.5) * 1pt)
  table(
    columns: headings.len(),
    inset: (left: 0pt, right: 0.7em, y: 0.45em),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + faint } else { 0.4pt + rule }),
    table.header(..headings.enumerate().map(((n, words)) => {
      // Over short cells a heading is broken, so that the room goes to the long ones.
      let is_narrow = has_prose and rows.all(row => row.at(n).len() < 8)
      table.cell(align: bottom, text(weight: "bold", fill: accent, if is_narrow { broken(words) } else { words }))
    })),
    ..rows.map(row => row.enumerate().map(((n, words)) => table.cell(breakable: words.len() > 1000, {
      text(weight: if n == 0 { "bold" } else { "regular" }, dir: direction(words), words)
    }))).flatten(),
  )
}

#let shown(part) = if part.kind == "paragraph" {
  said(part.text)
} else if part.kind == "table" {
  tabled(part)
} else if part.kind == "board" {
  let (width, height) = point(part.size)
  align(center, block(width: width, height: height, breakable: false, context draw(part.shapes, part.size, none)))
} else {
  block(width: 100%, sticky: part.points.len() + part.parts.len() > 0 and part.text.len() < 400, {
    set text(dir: direction(if part.text == "" { part.title } else { part.text }))
    text(weight: "bold", part.title + ". ")
    if part.mark != "" { highlight(fill: rgb("#fff3cf"), extent: 1pt, text(font: sans, size: 7.5pt, part.mark)) + " " }
    part.text
  })
  if part.points.len() > 0 { block(above: 0.6em, text(size: 10pt, fill: faint, bullets(part.points))) }
  for inner in part.parts {
    if inner.kind == "entry" { block(inset: (left: 1em), stroke: (left: 1.5pt + rule), shown(inner)) } else { shown(inner) }
  }
}

#text(font: sans, size: 24pt, weight: "bold", said(book.title))
#v(-0.8em)
#text(fill: faint, said(book.subtitle))
#if book.text != "" { text(size: 12.5pt, said(book.text)) }
#context text(font: sans, size: 8pt, fill: accent, {
  set par(leading: 0.9em)
  let entry(one) = box(link(one.location(), [#one.body #text(fill: faint, str(one.location().page()))]))
  query(heading).map(entry).join(h(1.4em, weak: true))
})

#for chapter in book.chapters {
  heading(chapter.title)
  chapter.parts.map(shown).join()
}
