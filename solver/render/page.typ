// The printed pages. All users' text arrives as JSON strings, which typst never reads as markup.
// Each function's `data` is one board's, and its `say` has the fixed phrases in that board's language.
#let book = json(bytes(sys.inputs.data))
#let (ink, frame) = (rgb(book.ink), rgb(book.frame))
#let margin = book.margin * 1pt
#let direction(is_rtl) = if is_rtl { rtl } else { ltr }
#let user-text(item) = text(dir: direction(item.rtl), item.text)
#let picture(svg) = image(bytes(svg), format: "svg", width: 100%)

#set document(title: book.boards.first().title.text)
#set page(margin: margin, fill: white)
// A maths font has letters of many scripts, but cannot shape them. So it sets only symbols: \p{S}.
#let fonts = book.fonts + book.maths.map(name => (name: name, covers: regex("\\p{S}")))
#set text(font: fonts, fallback: false, fill: ink, size: 10pt)
#set text(top-edge: 0.74em, bottom-edge: 0em)

// An emoji keeps its font's colours whatever the fill. So for greys it is set as a filtered picture.
#let emoji = regex("(?:\\p{Emoji_Presentation}|\\p{Emoji}\\x{FE0F})(?:[\\p{Emoji_Modifier}\\p{Regional_Indicator}\\x{20E3}\\x{E0020}-\\x{E007F}]|\\x{200D}\\p{Emoji}\\x{FE0F}?|\\x{FE0F})*")
#let greyed(found) = box(baseline: 0.25em, width: 1.25em, picture(
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 125 125'><text x='62' y='97' font-size='100' text-anchor='middle' "
    + "filter='grayscale(1)' font-family='" + book.emoji.first() + "'>" + found.text + "</text></svg>",
))
#show: body => if book.is_grey and book.emoji.len() > 0 { show emoji: greyed; body } else { body }

// Python breaks the lines by an estimate. If a font is wider than that, the line is narrowed.
#let fitted(body, most) = context {
  let wide = measure(body).width
  if wide > most { scale(x: most / wide * 100%, reflow: true, box(width: wide, body)) } else { body }
}

#let lines(item) = for line in item.lines {
  block(spacing: item.leading * 1em - 0.74em, layout(room => fitted(user-text((text: line, rtl: item.rtl)), room.width)))
}

#let board(data) = {
  let unit = data.points_per_unit * 1pt
  align(center, box(width: data.board_width * unit, {
    picture(data.shapes)
    for line in data.words {
      let style = (size: line.size * unit, fill: rgb(line.colour), weight: if line.bold { 700 } else { 400 })
      if line.picture { style.font = book.emoji + fonts }
      place(top + left, dx: (line.x - line.room / 2) * unit, dy: (line.y - line.size) * unit, box(
        width: line.room * unit,
        height: 2 * line.size * unit,
        align(center + horizon, fitted(text(..style, user-text(line)), line.room * unit)),
      ))
    }
  }))
}

#let panel(title, body, ..options) = block(width: 100%, inset: 0.9em, radius: 0.6em, stroke: 1pt + frame, ..options, {
  block(sticky: true, below: 0.8em, text(weight: "bold", size: 1.2em, fill: frame, title))
  body
})

#let rules(data) = if data.rules.len() > 0 {
  panel(data.say.how_to_play, breakable: false, {
    list(..data.rules, spacing: data.leading * 1em - 0.6em)
    block(above: 0.9em, text(weight: "bold", fill: frame, data.time))
  })
}

#let key(data) = if data.key.len() > 0 {
  let entry(item) = (
    box(width: 1.9em, height: 1.3em, radius: 2pt, fill: ink, align(
      center + horizon,
      text(fill: white, weight: "bold", size: 0.85em, str(item.number)),
    )),
    pad(top: 0.25em, {
      lines(item)
      block(spacing: 0.6em, text(size: 0.82em, item.where))
    }),
  )
  panel(data.say.key, grid(
    columns: (auto, 1fr) * data.key_columns,
    column-gutter: 0.6em,
    row-gutter: 0.7em,
    ..data.key.map(entry).flatten().map(grid.cell.with(breakable: false)),
  ))
}

// The title, the board and the panels: one page, or all of a poster once it is joined.
#let face(data) = {
  set text(size: 10pt * data.zoom)
  set block(spacing: 0.9em)
  set align(start) // A poster places the face from the left, which its text would inherit.
  if data.height != none { v(1fr) }
  if data.title.lines.len() > 0 {
    align(center, text(size: data.title.size * 1pt, weight: "bold", fill: frame, lines(data.title)))
    v(0.6em)
  }
  board(data)
  rules(data)
  if data.is_key_on_face { key(data) }
  if data.height != none { v(1.3fr) }
}

// One sheet of a poster: a window on the face, whose edges overlap those of the next sheets.
#let sheet(data, row, column) = {
  let (columns, rows) = (data.poster.columns, data.poster.rows)
  let wide = data.width * 1pt - 2 * margin
  let high = data.height * 1pt - 2 * margin
  let lap = data.poster.overlap * 1pt
  let cross(x, y) = for (dx, dy) in ((6pt, 0pt), (0pt, 6pt)) {
    place(top + left, line(start: (x - dx, y - dy), end: (x + dx, y + dy), stroke: 0.6pt))
  }
  let cut(start, end) = place(top + left, line(start: start, end: end, stroke: (thickness: 0.5pt, dash: "dashed")))
  place(top + left, box(width: wide, height: high, clip: true, place(
    top + left,
    dx: -column * (wide - lap),
    dy: -row * (high - lap),
    box(width: columns * (wide - lap) + lap, height: rows * (high - lap) + lap, face(data)),
  )))
  // Crosses to align by, along each edge that meets another sheet.
  let xs = ()
  if column > 0 { xs.push(lap / 2) }
  if column < columns - 1 { xs.push(wide - lap / 2) }
  let ys = ()
  if row > 0 { ys.push(lap / 2) }
  if row < rows - 1 { ys.push(high - lap / 2) }
  for x in xs { for y in (7pt, high - 7pt) { cross(x, y) } }
  for y in ys { for x in (7pt, wide - 7pt) { cross(x, y) } }
  if column > 0 { cut((lap / 2, -8pt), (lap / 2, high + 2pt)) }
  if row > 0 { cut((-8pt, lap / 2), (wide + 8pt, lap / 2)) }
  place(bottom + center, dy: 12pt, text(size: 8.1pt)[*#data.poster.names.at(row).at(column)* #h(1em) #data.say.joining])
}

#let section(title, help) = block(sticky: true, above: 1.6em, below: 1.2em, {
  block(below: 0.7em, text(size: 15pt, weight: "bold", fill: frame, title))
  help
})

// The board's name, by which a page or a card is known among those of other levels.
#let mark(data, most) = if data.mark.text != "" { fitted(text(size: 8.5pt, fill: frame, user-text(data.mark)), most) }

// A card's options start under each other, and stand as one block in its middle.
#let options(part) = if part.options.len() > 0 {
  set text(dir: direction(part.rtl))
  let gap = part.leading * 1em - 0.74em
  let row(option) = (option.letter, stack(spacing: gap, ..option.lines))
  let rows = grid(columns: 2, column-gutter: 0.4em, row-gutter: gap, align: start + top, ..part.options.map(row).flatten())
  block(above: 1.4 * gap, layout(room => fitted(rows, room.width)))
}

// The answer is upside down under the question, so that folding puts it on the back.
#let card(data, number, item) = layout(room => {
  let words(part) = {
    let texts = { if part.is_underlined { underline(offset: 0.15em, lines(part)) } else { lines(part) }; options(part) }
    if part.beside > 0 { return grid(columns: (part.beside * 1pt, 1fr), gutter: 8pt, align: center + horizon, picture(part.picture), texts) }
    if part.picture != none { block(below: 10pt, picture(part.picture)) }
    texts
  }
  let half(part) = box(width: room.width, inset: (x: 12pt, y: 20pt), align(center, text(size: part.size * 1pt, words(part))))
  let (question, answer) = (half(item.question), half(item.answer))
  let high = calc.max(84pt, measure(question).height, measure(answer).height)
  let side(name, body) = box(width: room.width, height: high, {
    place(top + start, pad(6pt, text(size: 8.5pt, weight: "bold", fill: frame, name)))
    place(top + end, pad(6pt, mark(data, 0.65 * room.width)))
    align(horizon, body)
  })
  stack(
    side(str(number), question),
    line(length: 100%, stroke: (thickness: 0.6pt, dash: "dashed")),
    rotate(180deg, side(if item.answer.text == "" [] else [#data.say.answer #number], answer)),
  )
})

#let kit(data) = {
  let (say, kit) = (data.say, data.kit)
  let shape(svg) = align(center, box(width: kit.shape_width * 1pt, picture(svg)))
  section(say.pieces, say.pieces_help)
  shape(kit.pieces)
  for roller in kit.rollers {
    section([#say.at(roller.kind) #text(dir: ltr, roller.name)], say.at(roller.kind + "_help"))
    shape(roller.shape)
  }
}

#let cards(data) = {
  section(data.say.cards, data.say.cards_help)
  let cells = data.kit.cards.enumerate(start: 1).map(((number, item)) => grid.cell(breakable: false, card(data, number, item)))
  grid(columns: (1fr, 1fr), stroke: 0.8pt, ..cells)
}

#let teacher(data) = {
  let page = data.teacher
  section([#page.teacher: #user-text(data.title)], list(..page.times, spacing: 1em))
  if page.key.len() == 0 { return }
  section(page.answer_key, none)
  let row((number, item)) = (
    strong(str(number)),
    { if item.picture != none { box(width: 7em, picture(item.picture)) }; lines(item.question) },
    strong(lines(item.answer)),
  )
  let rule = (bottom: 0.4pt + luma(75%))
  grid(columns: (2.4em, 1fr, 1fr), inset: (y: 0.55em, x: 0.2em), align: start + horizon, stroke: rule, ..page.key.enumerate(start: 1).map(row).flatten())
}

// Pages in a board's language. They are as large as its face, or else upright.
#let pages(data, body, is_face: false) = {
  let (wide, high) = if is_face { (data.width, data.height) } else { data.paper }
  set text(lang: data.lang, dir: direction(data.rtl))
  set par(leading: data.leading * 1em - 0.74em)
  let is_marked = data.is_pack or not is_face
  page(
    width: wide * 1pt,
    height: if high == none { auto } else { high * 1pt },
    foreground: if is_marked { place(top + center, dy: 15pt, mark(data, wide * 0.9pt)) },
    body,
  )
}

#for data in book.boards {
  if data.poster == none { pages(data, face(data), is_face: true) } else {
    for row in range(data.poster.rows) {
      for column in range(data.poster.columns) { pages(data, sheet(data, row, column), is_face: true) }
    }
  }
  if not data.is_key_on_face { pages(data, key(data)) }
  if data.kit != none {
    pages(data, kit(data))
    if data.kit.cards.len() > 0 { pages(data, cards(data)) }
  }
}
// These come last, so that they are not handed out with the rest.
#for data in book.boards { if data.teacher != none { pages(data, teacher(data)) } }
