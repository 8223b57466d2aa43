// The tables that are typed in: moving about by keyboard, and entering one row after another.

import { freshId } from "./dom.js";
import { clearForm } from "./uploads.js";

/** The control in the same column of the nearest row that has one, below or above. */
function neighbour(control, isBelow) {
  const { cellIndex, parentElement: row } = control.closest("td");
  const rows = [...row.closest("table").rows];
  const others = isBelow ? rows.slice(rows.indexOf(row) + 1) : rows.slice(0, rows.indexOf(row)).reverse();
  return others.map((other) => other.cells[cellIndex]?.querySelector("input, textarea, button")).find(Boolean);
}

/** From, for the field To of a jump's row; and the other way round. */
export function otherEnd(field) {
  return field?.dataset?.end && [...field.closest("tr").querySelectorAll("[data-end]")].find((other) => other !== field);
}

/**
 * To turn 4 → 14 into 14 → 30, one types a From that cannot stand alone. So an end that was just
 * typed is held on show while the other is typed, and this gives it, to be sent again with that.
 */
export function takeHeldEnd(field) {
  const other = otherEnd(field);
  if (!other?.isHeld) return null;
  other.isHeld = false;
  return other;
}

export function listenToTables(designer, signal) {
  const onKey = (event) => {
    const isOneLine = event.target.matches('td input, td textarea[rows="1"]');
    if (isOneLine && event.key === "Enter" && !event.shiftKey && event.target.matches("textarea")) {
      event.preventDefault(); // Shift+Enter breaks the line.
      designer.finishTyping();
    }
    if (!isOneLine || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    const field = neighbour(event.target, event.key === "ArrowDown");
    field?.focus();
    field?.select?.(); // As Tab does, so that typing replaces the value.
  };
  const onClick = ({ target }) => {
    const button = target.closest("td .delete");
    if (!button) return;
    (neighbour(button, true) ?? neighbour(button, false) ?? document.querySelector("[role=tab][aria-selected=true]")).focus({ preventScroll: true });
    if (button.dataset.discards) settleRow(designer, button.dataset.discards);
  };
  const onLeave = ({ target, relatedTarget }) => {
    if (relatedTarget && otherEnd(target) === relatedTarget) target.isHeld = target.value !== target.defaultValue;
    if (takeHeldEnd(target)) designer.choose({}); // It was not sent again, so the row is drawn as it is.
  };
  document.addEventListener("focusout", onLeave, { signal });
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("click", onClick, { signal });
}

/**
 * The row is ready for the next entry at once. One that is refused gets a row of its own, with the
 * reason, and stays there until it is corrected or discarded.
 */
export function sendRow(designer, form) {
  const fields = Object.fromEntries(new FormData(form));
  const table = form.dataset.rowOf;
  const id = freshId();
  const board = designer.store.now.made_by || designer.store.now.opened_by; // A refused row stays with it.
  const [firstField] = document.getElementById(`new-${table}`).elements;
  designer.act([...JSON.parse(form.dataset.edit), fields], {
    anchor: () => firstField,
    onRefusal: ({ lines }) => designer.choose({ refused: { ...designer.options.refused, [id]: { table, fields, lines, board } } }),
    onRetry: () => settleRow(designer, id),
  });
  clearForm(designer, form);
  if (form.dataset.retries) settleRow(designer, form.dataset.retries);
  firstField.focus();
}

function settleRow(designer, id) {
  const { [id]: _, ...refused } = designer.options.refused ?? {};
  designer.choose({ refused });
}
