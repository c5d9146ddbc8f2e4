// Words. A ruleset's own are always strings, which typst never reads as markup.

#let serif = ("Libertinus Serif", "DejaVu Sans")
#let sans = ("DejaVu Sans",)
#let fonts = (
  serif: (font: serif, weight: "bold"),
  sans: (font: sans),
  footer: (font: sans),
  sign: (font: sans, top-edge: "bounds", bottom-edge: "bounds"),
)
#let smallest = 4pt

#let from-the-right = regex("^\P{L}*[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}]")
#let direction(words) = if words.contains(from-the-right) { rtl } else { ltr }

// The one word that is likeliest to be too wide, among scripts that put spaces between words.
#let long-word = regex("[!-\u{52f}]{7,}")
#let longest-word(words) = words.matches(long-word).map(found => found.text).sorted(key: str.len).at(-1, default: "")

#let overfull(face) = [#metadata(face)<overfull>]

// As large as fits the room, in its middle. `face` is named if even the smallest size is too large.
#let fitted(words, size, width, height, style, face) = {
  let at(size, words) = text(size: size, dir: direction(words), ..style, words)
  let line = measure(at(size, words))
  let fits = line.width <= width and line.height <= height
  if not fits {
    let word = measure(at(size, words.split().sorted(key: str.len).at(-1, default: ""))).width
    let has-spaces = longest-word(words) != "" or words.len() < 7
    if has-spaces and word > width { size = calc.max(smallest, size * (width / word) * 0.99) }
    let is-too-wide = has-spaces and measure(at(size, longest-word(words))).width > width
    while true {
      fits = measure(block(width: width, at(size, words))).height <= height
      if fits or size <= smallest { break }
      size = calc.max(smallest, size * 0.9)
    }
    fits = fits and not is-too-wide
  }
  let placing = center + if fits { horizon } else { top }
  block(width: width, height: height, clip: not fits, align(placing, at(size, words)))
  if not fits and face != none { overfull(face) }
}

#let icon(file) = box(baseline: 0.2em, height: 0.95em, image(file, height: 1.1em, width: 1.1em, fit: "contain"))

#let good(run) = box(
  fill: rgb(run.fill), stroke: 0.2mm + rgb(run.line), radius: 1em, inset: (x: 0.4em), outset: (y: 0.25em),
  text(fill: rgb(run.ink), dir: ltr, {
    text(weight: "bold", str(run.count))
    h(0.2em)
    if run.icon == none { text(size: 0.85em, run.good) } else { icon(run.icon) }
  }),
)

#let plain(runs) = runs.map(run => if type(run) == str { run } else { run.at("bold", default: run.at("italic", default: " ")) }).join(default: "")

// A paragraph with icons, goods and bold words in it.
#let rich(runs) = {
  set text(dir: direction(plain(runs)))
  block(width: 100%, for run in runs {
    if type(run) == str { run }
    else if "good" in run { good(run) }
    else if "icon" in run { icon(run.icon) }
    else if "italic" in run { emph(run.italic) }
    else if "colour" in run { text(weight: "bold", fill: rgb(run.colour), run.bold) }
    else { text(weight: "bold", run.bold) }
  })
}
