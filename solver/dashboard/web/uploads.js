// Sends a form. If a file is chosen in it, that goes along in place of any pasted text.

/** The form's fields go back to what the server drew, and their drafts are dropped. */
export function clearForm(designer, form) {
  for (const { dataset } of form.elements) if (dataset.draft) designer.setDraft(dataset.draft, undefined);
  form.reset();
}

export function sendForm(designer, form, control, file = form.querySelector("[type=file]:not([data-pictures])")?.files[0]) {
  const fields = Object.fromEntries(new FormData(form, control.type === "submit" ? control : null));
  const origin = { anchor: () => control };
  if ("clears" in form.dataset) origin.onEdit = () => clearIfUnchanged(designer, form, fields);
  const dropped = "namesPictures" in form.dataset ? { dropped: designer.options.dropped } : {};
  const send = (more) => designer.act([...JSON.parse(form.dataset.edit), { ...fields, ...dropped, ...more }], origin);
  if (file) withFile(designer, file, origin, (upload) => send({ text: "", ...upload }));
  else send();
}

/** Gives `use` a file's `name` and `data`. Its place in the queue is taken when it has been read. */
export function withFile(designer, file, origin, use) {
  const refuse = (line) => designer.notice.show({ lines: [line], refused: true }, origin);
  const chooser = document.querySelector("[data-most-bytes]");
  const limit = Number(chooser.dataset.mostBytes);
  if (file.size > limit) {
    for (const field of document.querySelectorAll("[type=file]")) field.value = "";
    return refuse(`${file.name} has ${Math.ceil(file.size / 1e5) / 10} MB, which is over the limit of ${limit / 1e6} MB.`);
  }
  const reader = new FileReader();
  reader.onload = () => use({ name: file.name, data: reader.result.split(",")[1] ?? "" });
  reader.onerror = () => refuse(`${file.name} cannot be read. Choose it again.`);
  reader.readAsDataURL(file);
}

function clearIfUnchanged(designer, form, sent) {
  const isUnchanged = [...new FormData(form)].every(([name, value]) => sent[name] === value);
  if (isUnchanged) clearForm(designer, form);
}
