// Tells a drag or a tap on the board from scrolling and zooming, which are left to the browser.
// A mouse drags at once. A finger or a pen drags only once it has rested on its cell.

import { distance } from "./geometry.js";

const HOLD_MS = 400;
const STILL_PIXELS = 8;

const screenPoint = ({ clientX: x, clientY: y }) => ({ x, y });

/** `editor` is told of `press`, `move`, `release` and `cancel`. */
export function followPointer(surface, editor) {
  let resting = null; // The touch that may yet become a drag or a tap.
  const stopResting = () => {
    clearTimeout(resting?.timer);
    resting = null;
  };
  const cancel = () => {
    stopResting();
    if (editor.drag) editor.cancel();
  };

  surface.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    if (event.pointerType === "mouse") return editor.press(event);
    const hold = () => {
      resting = null;
      editor.press(event);
    };
    resting = { event, timer: setTimeout(hold, HOLD_MS) };
  };
  surface.onpointermove = (event) => {
    if (!event.isPrimary) return;
    if (resting && distance(screenPoint(event), screenPoint(resting.event)) > STILL_PIXELS) stopResting();
    editor.move(event);
  };
  surface.onpointerup = (event) => {
    if (!event.isPrimary) return;
    if (resting) editor.press(resting.event);
    stopResting();
    editor.release(event);
  };
  surface.onpointercancel = cancel;
  surface.oncontextmenu = (event) => (resting || editor.drag?.isTouch) && event.preventDefault();
  // A second finger, anywhere on the page, is a pinch.
  document.addEventListener("pointerdown", (event) => event.isPrimary || cancel(), { signal: editor.designer.signal });

  const listenToTouches = (target) => {
    target.addEventListener("touchmove", keepPageStill, { passive: false });
    target.addEventListener("touchend", dropClick, { passive: false });
  };
  const keepPageStill = (event) => editor.drag && event.cancelable && event.preventDefault();
  // A tap is followed by a click, which could hit the menu that the tap has just opened.
  const dropClick = (event) => editor.menu.chosen && event.cancelable && event.preventDefault();
  listenToTouches(surface);
  // A touch stays with its first element, even if the drawing is replaced meanwhile.
  surface.addEventListener("touchstart", ({ target }) => listenToTouches(target), { passive: true });
}
