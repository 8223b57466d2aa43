// The printed page. All users' text arrives as JSON strings, which typst never reads as markup.
#let data = json(bytes(sys.inputs.data))
#let (ink, frame) = (rgb(data.ink), rgb(data.frame))
#let unit = data.points_per_unit * 1pt
#let zoom = data.zoom
#let own(item) = text(dir: if item.rtl { rtl } else { ltr }, item.text)

#set document(title: data.title.text)
#set page(
  width: data.width * 1pt,
  height: if data.height == none { auto } else { data.height * 1pt },
  margin: data.margin * 1pt,
  fill: white,
)
#set text(font: data.fonts, fill: ink, size: data.body_size * 1pt * zoom)
#set par(leading: 0.5em)
#set block(spacing: 9pt * zoom)

// Python breaks the lines by an estimate. If a font is wider than that, the line shrinks.
#let fitted(body, most) = context {
  let wide = measure(body).width
  if wide > most { scale(most / wide * 100%, reflow: true, box(width: wide, body)) } else { body }
}

#let lines(item, ..style) = for line in item.lines {
  block(spacing: 0.6em, layout(room => fitted(text(..style, own((text: line, rtl: item.rtl))), room.width)))
}

#if data.height != none { v(1fr) }
#align(center, lines(data.title, size: data.title.size * 1pt, weight: "bold", fill: frame))
#v(6pt * zoom)

#align(center, box(width: data.board_width * unit, {
  image(bytes(sys.inputs.board), format: "svg", width: 100%)
  for line in data.captions {
    place(top + left, dx: (line.x - line.room / 2) * unit, dy: (line.y - line.size) * unit, box(
      width: line.room * unit,
      height: 2 * line.size * unit,
      align(center + horizon, fitted(text(size: line.size * unit, own(line)), line.room * unit)),
    ))
  }
}))

#let card(title, aside, body, ..options) = block(
  width: 100%, inset: 9pt * zoom, radius: 6pt, stroke: 1pt + frame, ..options,
  {
    block(sticky: true, {
      text(weight: "bold", size: 1.2em, fill: frame, title)
      h(1fr)
      aside
    })
    body
  },
)

#if data.rules.len() > 0 {
  card("How to play", text(weight: "bold", data.time), list(..data.rules, spacing: 0.6em), breakable: false)
}

#if data.key.len() > 0 {
  let entry(item) = (
    box(width: 1.6em, height: 1.3em, radius: 2pt, fill: ink, align(
      center + horizon,
      text(fill: white, weight: "bold", size: 0.85em, str(item.number)),
    )),
    pad(top: 0.25em, {
      set align(left)
      lines(item)
      block(spacing: 0.5em, text(size: 0.8em, item.where))
    }),
  )
  card("Messages", none, grid(
    columns: (auto, 1fr) * data.key_columns,
    column-gutter: 0.6em,
    row-gutter: 0.7em,
    ..data.key.map(entry).flatten().map(grid.cell.with(breakable: false)),
  ))
}
#if data.height != none { v(1.3fr) }
