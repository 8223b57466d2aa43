// Turns pointer gestures on the server's drawing into edits. It knows no game rule.

import { withPictures } from "./album.js";
import { forecast, meanAlone } from "./forecast.js";
import { CELL, distance, distanceToJump, float, jumpName, nearest, shape } from "./geometry.js";
import { Menu } from "./menu.js";
import { followPointer } from "./pointer.js";
import { Tint } from "./tint.js";

const HANDLE_REACH = 40;
const BODY_REACH = 24;
const MS_BEFORE_AIMING = 30; // A pointer that stays on a cell this long may be dropped there.
const FINGER = 56; // Pixels that the readout keeps clear around the pointer.

const ghost = (from, to) => shape("path", { class: "ghost", d: `M${from.x},${from.y}L${to.x},${to.y}` });

export class Editor {
  drag = null;
  tint = null;
  /** The jumps as they will be once the server has caught up, so that quick drags build on each other. */
  jumps = [];

  constructor(stage, designer) {
    Object.assign(this, { stage, designer, picture: stage.querySelector(".picture") });
    this.menu = new Menu(stage.querySelector(".menu"), this);
    followPointer(this.picture, this);
    const { signal } = designer;
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel(), { signal });
    document.addEventListener("pointerdown", ({ target }) => stage.contains(target) || this.deselect(), { signal });
  }

  update(drawing) {
    if (drawing.svg !== this.drawing?.svg) this.mount(drawing);
    this.drawing = drawing;
    this.jumps = drawing.rows.filter((row) => row.from);
    this.menu.refresh();
    this.askForPreview();
    this.retint();
    this.paint();
  }

  mount({ svg, centres }) {
    this.picture.innerHTML = withPictures(svg); // The renderer has escaped every label.
    this.svg = this.picture.firstElementChild;
    this.cells = new Map();
    for (const element of this.svg.querySelectorAll("[data-cell]")) {
      const { x, y } = centres[element.dataset.cell];
      this.cells.set(Number(element.dataset.cell), { element, x, y, corner: { x: x - CELL / 2, y: y - CELL / 2 } });
    }
    // What moves with the pointer has a layer of its own, so the board is not painted again.
    const layer = shape("svg", { class: "marks", viewBox: this.svg.getAttribute("viewBox"), "aria-hidden": true });
    layer.append((this.marks = shape("g", {})));
    this.picture.append(layer);
  }

  /** The drawing may be replaced before a refusal comes, so its cell is looked up then. */
  act(edit, cell) {
    return this.designer.act(edit, { anchor: () => this.cells.get(cell)?.element });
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
    const isChosen = ({ jump }) => jump.name === this.menu.chosen?.row?.name; // Only then does a sign show its end.
    const handles = this.jumps.flatMap((jump) => [
      ...(jump.cell === cell ? [{ jump, moving: "cell", at: jump.from }] : []),
      ...(jump.end === cell && (!jump.is_sign || isChosen({ jump })) && distance(point, jump.to) < HANDLE_REACH ? [{ jump, moving: "end", at: jump.to }] : []),
    ]);
    return handles.find(isChosen) ?? nearest(handles, ({ at }) => distance(point, at));
  }

  press(event) {
    this.designer.finishTyping(); // Or the drag would be priced under rules that are about to change.
    const place = this.locate(event);
    const { jump, moving = "add" } = this.handleAt(place) ?? {};
    this.deselect();
    if (!place.cell) return;
    this.picture.setPointerCapture(event.pointerId);
    const name = `${moving}:${jump?.cell ?? place.cell}`;
    this.drag = { ...place, origin: place.cell, jump, moving, name, isTouch: event.pointerType !== "mouse" };
    if (this.drag.isTouch) this.paint();
  }

  move(event) {
    const place = this.locate(event);
    // On the one cell: a cursor set higher up would restyle the whole drawing.
    if (!this.drag && place.cell) this.cells.get(place.cell).element.style.cursor = this.handleAt(place) ? "grab" : "";
    if (!this.drag) return;
    if (place.cell !== this.drag.cell) {
      clearTimeout(this.aiming);
      this.aiming = setTimeout(() => this.aim(), MS_BEFORE_AIMING);
    }
    Object.assign(this.drag, place, { x: event.clientX, y: event.clientY });
    if (!this.drag.hasLeft && place.cell !== this.drag.origin) {
      this.drag.hasLeft = true;
      this.askForPreview();
      this.retint();
    }
    this.paint();
  }

  /** Small boards bring the previews of all their drags along. Others are asked for one by one. */
  askForPreview() {
    const name = this.drag?.hasLeft && this.drag.name;
    if (name && !(name in this.drawing.previews) && this.designer.options.preview !== name) this.designer.choose({ preview: name });
  }

  /** Asks for the headline that a drop here would give, so that it can be shown at once. */
  aim() {
    const isPriced = this.designer.isLatest(this.drawing.version) && this.tint?.means[this.drag?.cell] > 0;
    if (isPriced) this.designer.choose({ aim: this.editOf(this.drag) });
  }

  release(event) {
    if (!this.drag) return;
    const drag = Object.assign(this.drag, this.locate(event));
    delete this.designer.options.preview;
    if (drag.cell && drag.cell !== drag.origin) return this.drop(drag);
    this.cancel();
    if (drag.cell && !drag.hasLeft) this.select(drag);
  }

  drop(drag) {
    const [cell, end] = this.endsOf(drag);
    const edit = this.editOf(drag);
    const isPriced = this.designer.isLatest(this.drawing.version);
    const aimed = this.designer.figuresAfter(edit);
    const id = this.act(edit, drag.cell);
    if (isPriced) forecast(aimed ?? meanAlone(this.tint?.means[drag.cell]));
    const name = drag.jump?.name ?? `${id}-${cell}`; // The name that the server will give it.
    const moved = { ...drag.jump, name, cell, end, from: this.cells.get(cell), to: this.cells.get(end) ?? drag.jump.to, isPending: true };
    this.jumps = [...this.jumps.filter((jump) => jump.name !== name), moved];
    this.drag = null;
    this.paint(); // The tint stays until the new board comes, which saves a repaint.
  }

  editOf(drag) {
    const [cell, end] = this.endsOf(drag);
    return drag.jump ? ["set", drag.jump.name, { [drag.moving]: drag.cell }] : ["add", { cell, end }];
  }

  endsOf({ jump, moving, origin, cell }) {
    if (moving !== "cell") return [jump?.cell ?? origin, cell];
    return [cell, jump.is_sign && jump.end ? jump.end + cell - jump.cell : jump.end]; // +3 stays +3.
  }

  select({ point, cell, jump, isTouch }) {
    const own = this.drawing.rows.find((row) => row.cell === cell && !row.from);
    const under = this.jumps.filter((other) => other.end && !other.is_sign && distanceToJump(point, other) < BODY_REACH);
    this.menu.open(cell, jump ?? own ?? nearest(under, (other) => distanceToJump(point, other)), isTouch);
    this.paint();
  }

  deselect() {
    if (!this.menu.chosen) return;
    this.menu.save();
    this.cancel();
  }

  cancel() {
    this.drag = null;
    if (this.designer.options.aim) this.designer.choose({ aim: undefined });
    this.menu.close();
    this.retint();
    this.paint();
  }

  retint() {
    // While edits are on their way, the previews are those of an older board.
    const encoded = this.drag?.hasLeft && this.designer.isLatest(this.drawing.version) && this.drawing.previews[this.drag.name];
    if (!encoded && !this.tint) return;
    this.tint = encoded ? new Tint(encoded, this.drawing.mean) : null;
    for (const [cell, { element }] of this.cells) element.style.fill = this.tint?.colour(cell) ?? "";
  }

  paint() {
    const drag = this.drag?.hasLeft ? this.drag : null;
    const pending = this.jumps.filter((jump) => jump.isPending);
    this.marks.replaceChildren(...pending.map(({ from, to }) => ghost(from, to)), ...this.marksOf(drag));
    const names = [drag?.jump?.name, ...pending.map(({ name }) => name)];
    const lifted = this.drawing.rows.filter(({ name }) => names.includes(name)).map(({ cell }) => cell);
    for (const element of this.svg.querySelectorAll("[data-from], [data-end-of]")) {
      element.classList.toggle("lifted", lifted.includes(Number(element.dataset.from ?? element.dataset.endOf)));
    }
    this.stage.querySelector(".hint").replaceChildren(...(this.tint ? Tint.legend() : [this.hint]));
    this.showReadout(drag);
  }

  get hint() {
    const { hint, touchHint } = this.drawing;
    return (matchMedia("(any-pointer: coarse)").matches && touchHint) || hint;
  }

  marksOf(drag) {
    const outline = (cell) => shape("rect", { class: "drop", ...this.cells.get(cell)?.corner, width: CELL, height: CELL, rx: 8 });
    if (drag) {
      const end = (drag.jump?.is_sign && this.cells.get(this.endsOf(drag)[1])) || drag.jump?.to;
      const fixed = drag.moving === "cell" ? end : (drag.jump?.from ?? this.cells.get(drag.origin));
      return [ghost(fixed, drag.point), ...(drag.cell ? [outline(drag.cell)] : [])];
    }
    if (this.drag?.isTouch) return [outline(this.drag.origin)]; // It has been held long enough to drag.
    const { cell, row } = this.menu.chosen ?? {};
    if (row?.from) return [row.from, row.to].map(({ x, y }) => shape("circle", { class: "handle", cx: x, cy: y, r: 28 }));
    return cell ? [outline(cell)] : [];
  }

  showReadout(drag) {
    const readout = this.stage.querySelector(".readout");
    readout.hidden = !drag?.cell;
    if (readout.hidden) return;
    readout.textContent = [jumpName(...this.endsOf(drag), drag.jump?.is_sign), this.tint?.words(drag.cell)].join("\n").trim();
    float(readout, new DOMRect(drag.x - FINGER / 2, drag.y - FINGER / 2, FINGER, FINGER));
  }
}
