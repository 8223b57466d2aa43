// Turns pointer gestures on the server's drawing into numbered edits. It knows no game rule.

const CELL = 100; // The drawing's units.
const HANDLE_REACH = 40;
const BODY_REACH = 24;
const RESEND_MS = 1500;
const SHORTER = "#1f8fe0";
const LONGER = "#f07818";
const ENDLESS = "#5c2a6e";
const INVALID = "#b9b9b9";
const HINT = "Drag from cell to cell to add a snake or ladder. Drag an end to move it. Click for more.";

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function distanceToJump(point, { from, to }) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
  const share = Math.min(Math.max(along, 0), 1);
  return distance(point, { x: from.x + share * dx, y: from.y + share * dy });
}

function nearest(items, measure) {
  return items.reduce((best, item) => (best && measure(best) <= measure(item) ? best : item), null);
}

function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

const ghost = (from, to) => shape("path", { class: "ghost", d: `M${from.x},${from.y}L${to.x},${to.y}` });
const kindOf = (start, end) => (end > start ? "Ladder" : "Snake");
const number = (value) => (Math.abs(value) < 1e6 ? value.toFixed(2) : value.toExponential(2));

function decodeMeans(base64) {
  return new Float64Array(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer);
}

/** Edits on their way to the server, sent again until it acknowledges them. */
class Outbox {
  sender = Math.random().toString(36).slice(2);
  edits = [];
  count = 0;
  preview = null;

  add(...edit) {
    this.edits.push([++this.count, ...edit]);
    this.preview = null;
    this.send();
  }

  send() {
    this.transmit({ sender: this.sender, edits: [...this.edits], preview: this.preview, at: Date.now() });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.edits.length && this.send(), RESEND_MS);
  }

  acknowledge(numbers) {
    this.edits = this.edits.filter(([n]) => n > (numbers[this.sender] ?? 0));
  }
}

class Editor {
  outbox = new Outbox();
  drag = null;
  selected = null;

  constructor(root) {
    this.find = (selector) => root.querySelector(selector);
    this.picture = this.find(".picture");
    this.menu = this.find(".menu");
    this.picture.onpointerdown = (event) => this.press(event);
    this.picture.onpointermove = (event) => this.move(event);
    this.picture.onpointerup = (event) => this.release(event);
    this.picture.onpointercancel = () => this.cancel();
    this.menu.oninput = () => (this.selected.isEdited = true);
    this.menu.onsubmit = (event) => {
      event.preventDefault();
      this.close();
    };
    this.find(".delete").onclick = () => this.delete();
    this.find(".mark").onclick = () => this.commit("miss", this.selected.cell, 1);
    const dismiss = (event) => this.selected && !event.composedPath().includes(root) && this.close();
    // Streamlit's controls stop their events, so these listen on the way down.
    document.addEventListener("keydown", (event) => this.key(event), { capture: true });
    document.addEventListener("pointerdown", dismiss, { capture: true });
  }

  update(data, transmit) {
    const isNewDrawing = data.svg !== this.data?.svg;
    this.data = data;
    this.outbox.transmit = transmit;
    this.outbox.acknowledge(data.acknowledged);
    if (isNewDrawing) this.mountDrawing();
    const items = data.key.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
    this.find(".key").replaceChildren(...items);
    this.tint();
    this.paint();
  }

  mountDrawing() {
    this.picture.innerHTML = this.data.svg; // The renderer has escaped every label.
    this.svg = this.picture.firstElementChild;
    this.cells = new Map();
    for (const element of this.svg.querySelectorAll("[data-cell]")) {
      const [x, y] = [element.x.baseVal.value, element.y.baseVal.value];
      this.cells.set(Number(element.dataset.cell), { element, corner: { x, y }, x: x + CELL / 2, y: y + CELL / 2 });
    }
    // What moves with the pointer has a layer of its own, so the board is not painted again.
    this.marks = shape("svg", { class: "marks", viewBox: this.svg.getAttribute("viewBox"), "aria-hidden": true });
    this.picture.append(this.marks);
  }

  /** The jumps as they will be once the server has caught up, so that quick drags build on each other. */
  jumps() {
    let jumps = this.data.jumps;
    for (const [, action, ...cells] of this.outbox.edits) {
      if (action === "move" || action === "remove") jumps = jumps.filter((jump) => jump.start !== cells[0]);
      if (action === "move" || action === "add") {
        const [start, end] = cells.slice(-2);
        const [from, to] = [this.cells.get(start), this.cells.get(end)];
        if (from && to) jumps = [...jumps, { start, end, from, to, isPending: true }];
      }
    }
    return jumps;
  }

  locate(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    for (const [cell, { x, y }] of this.cells) {
      if (Math.max(Math.abs(point.x - x), Math.abs(point.y - y)) <= CELL / 2) return { point, cell };
    }
    return { point, cell: null };
  }

  /** The end of a jump under the pointer. The rim of a cell where one only ends is free for a new jump. */
  handleAt({ point, cell }) {
    const handles = this.jumps().flatMap((jump) => [
      ...(jump.start === cell ? [{ jump, moving: "start", at: jump.from }] : []),
      ...(jump.end === cell && distance(point, jump.to) < HANDLE_REACH ? [{ jump, moving: "end", at: jump.to }] : []),
    ]);
    const isChosen = ({ jump }) => jump.start === this.selected?.jump?.start;
    return handles.find(isChosen) ?? nearest(handles, ({ at }) => distance(point, at));
  }

  press(event) {
    const place = this.locate(event);
    if (event.button || !event.isPrimary) return;
    if (!place.cell) return this.close();
    this.save();
    const { jump, moving = "add" } = this.handleAt(place) ?? {};
    this.picture.setPointerCapture(event.pointerId);
    this.drag = { ...place, origin: place.cell, jump, moving, name: `${moving}:${jump?.start ?? place.cell}` };
  }

  move(event) {
    const place = this.locate(event);
    this.picture.classList.toggle("on-handle", !this.drag && Boolean(this.handleAt(place)));
    if (!this.drag || !event.isPrimary) return;
    Object.assign(this.drag, place);
    if (!this.drag.hasLeft && place.cell !== this.drag.origin) {
      this.drag.hasLeft = true;
      this.selected = null;
      if (!(this.drag.name in this.data.previews)) {
        this.outbox.preview = this.drag.name;
        this.outbox.send();
      }
      this.tint();
    }
    this.paint();
  }

  release(event) {
    if (!this.drag || !event.isPrimary) return;
    const drag = Object.assign(this.drag, this.locate(event));
    if (drag.cell && drag.cell !== drag.origin) {
      this.commit(...(drag.jump ? ["move", drag.jump.start] : ["add"]), ...this.endsOf(drag));
    } else {
      this.cancel();
      if (drag.cell && !drag.hasLeft) this.select(drag);
    }
  }

  endsOf({ jump, moving, origin, cell }) {
    return moving === "start" ? [cell, jump.end] : [jump?.start ?? origin, cell];
  }

  commit(...edit) {
    this.save();
    this.outbox.add(...edit);
    this.drag = this.selected = null;
    this.paint(); // The tint stays until the new board comes, which saves a repaint.
  }

  cancel() {
    this.drag = this.selected = null;
    this.tint();
    this.paint();
  }

  key(event) {
    if (event.key === "Escape") this.cancel();
    const isTyping = event.composedPath()[0].matches?.("input, textarea");
    if (["Delete", "Backspace"].includes(event.key) && this.selected?.owner && !isTyping) this.delete();
  }

  select({ point, cell, jump }) {
    const { labels, misses, limits, size } = this.data;
    const under = this.jumps().filter((other) => distanceToJump(point, other) < BODY_REACH);
    const isPause = cell in misses && !jump;
    jump = isPause ? null : (jump ?? nearest(under, (other) => distanceToJump(point, other)));
    const owner = jump?.start ?? (isPause ? cell : null);
    this.selected = { cell, jump, owner };
    this.find(".menu-title").textContent = jump ? `${kindOf(jump.start, jump.end)} ${jump.start} → ${jump.end}` : `Cell ${cell}`;
    Object.assign(this.find(".label"), { hidden: !owner, value: labels[owner] ?? "", maxLength: limits.label });
    Object.assign(this.find(".turns input"), { value: misses[cell] ?? 1, max: limits.turns });
    this.find(".turns").hidden = !(cell in misses);
    this.find(".buttons").hidden = !owner;
    Object.assign(this.find(".mark"), {
      hidden: cell in misses || cell === jump?.start || cell === size,
      textContent: `Miss a turn on ${cell}`,
    });
    if (!owner && cell === size) this.selected = null;
    this.paint();
    this.float(this.menu, this.cells.get(cell));
  }

  /** Sends what has been typed in the menu. Only Esc throws it away. */
  save() {
    if (!this.selected?.isEdited) return;
    this.selected.isEdited = false;
    const { cell, owner } = this.selected;
    const [label, turns] = [this.find(".label").value, this.find(".turns input").valueAsNumber];
    if (cell in this.data.misses && turns > 0 && turns !== this.data.misses[cell]) this.outbox.add("miss", cell, turns);
    if (owner && label !== (this.data.labels[owner] ?? "")) this.outbox.add("label", owner, label);
  }

  close() {
    this.save();
    this.cancel();
  }

  delete() {
    const { cell, jump } = this.selected;
    this.selected = null;
    this.commit(...(jump ? ["remove", jump.start] : ["miss", cell, 0]));
  }

  /** Colours each cell by what dropping there would do to the mean. */
  tint() {
    // While edits are on their way, the previews are those of an older board.
    const encoded = this.drag?.hasLeft && !this.outbox.edits.length && this.data.previews[this.drag.name];
    if (!encoded && !this.means && !this.drag) return;
    this.means = encoded ? decodeMeans(encoded) : null;
    const known = this.means ? [...this.means].filter(Number.isFinite) : [];
    const base = this.data.mean ?? Math.max(...known) + 1;
    const widest = Math.max(...known.map((mean) => Math.abs(Math.log(mean / base))), 1e-9);
    for (const [cell, { element }] of this.cells) {
      const mean = this.means?.[cell];
      const strength = Math.round(85 * Math.sqrt(Math.abs(Math.log(mean / base)) / widest));
      const colour = `color-mix(in srgb, ${mean < base ? SHORTER : LONGER} ${strength}%, white)`;
      element.style.fill = !this.means ? "" : Number.isNaN(mean) ? INVALID : mean === Infinity ? ENDLESS : colour;
    }
  }

  paint() {
    const drag = this.drag?.hasLeft ? this.drag : null;
    const marks = this.jumps().filter((jump) => jump.isPending).map(({ from, to }) => ghost(from, to));
    const outline = (cell) => shape("rect", { class: "drop", ...this.cells.get(cell)?.corner, width: CELL, height: CELL, rx: 8 });
    if (drag) {
      const fixed = drag.moving === "start" ? drag.jump.to : (drag.jump?.from ?? this.cells.get(drag.origin));
      marks.push(ghost(fixed, drag.point), ...(drag.cell ? [outline(drag.cell)] : []));
    } else if (this.selected?.jump) {
      const { from, to } = this.selected.jump;
      marks.push(...[from, to].map(({ x, y }) => shape("circle", { class: "handle", cx: x, cy: y, r: 28 })));
    } else if (this.selected) {
      marks.push(outline(this.selected.cell));
    }
    this.marks.replaceChildren(...marks);
    const leaving = this.outbox.edits.filter(([, action]) => action === "move" || action === "remove");
    const lifted = [drag?.jump?.start, ...leaving.map(([, , start]) => start)];
    for (const element of this.svg.querySelectorAll("[data-from], [data-end-of]")) {
      element.classList.toggle("lifted", lifted.includes(Number(element.dataset.from ?? element.dataset.endOf)));
    }
    this.picture.classList.toggle("dragging", Boolean(drag));
    this.menu.hidden = !this.selected;
    this.showHint();
    this.showReadout(drag);
  }

  showHint() {
    const hint = this.find(".hint");
    const { refusal, caption } = this.data;
    hint.textContent = this.means ? "Dropping there makes the game" : caption || refusal || HINT;
    hint.classList.toggle("refused", hint.textContent === refusal);
    const meanings = [[SHORTER, "shorter"], [LONGER, "longer"], [ENDLESS, "endless"], [INVALID, "not allowed"]];
    for (const [colour, meaning] of this.means ? meanings : []) {
      hint.append(Object.assign(document.createElement("span"), { className: "swatch", style: `background: ${colour}` }), meaning);
    }
  }

  showReadout(drag) {
    const readout = this.find(".readout");
    readout.hidden = !drag?.cell;
    if (readout.hidden) return;
    const [start, end] = this.endsOf(drag);
    const [mean, now] = [this.means?.[drag.cell], this.data.mean];
    const lines = [`${kindOf(start, end)} ${start} → ${end}`];
    if (Number.isFinite(mean)) {
      const change = now === null ? "" : ` (${mean < now ? "−" : "+"}${number(Math.abs(mean - now))})`;
      lines.push(`${number(mean)} turns${change}`);
    } else if (this.means) {
      lines.push(mean === Infinity ? "may never finish" : "not allowed");
    }
    readout.textContent = lines.join("\n");
    this.float(readout, drag.point);
  }

  /** Puts a box above a point of the drawing, clear of a finger; or below it, near the top. */
  float(box, { x, y }) {
    const stage = this.picture.getBoundingClientRect();
    const at = new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM());
    const [left, above] = [at.x - stage.left - box.offsetWidth / 2, at.y - stage.top - box.offsetHeight - 30];
    box.style.left = `${Math.min(Math.max(left, 0), stage.width - box.offsetWidth)}px`;
    box.style.top = `${above > 0 ? above : at.y - stage.top + 30}px`;
  }
}

// Streamlit adds a history entry for each new link, and Back would leave a stale design in the address.
history.pushState = history.replaceState;

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".editor");
  root.editor ??= new Editor(root); // This runs on every rerun; the element, and a drag, outlive it.
  root.editor.update(data, (message) => setTriggerValue("message", message));
}
