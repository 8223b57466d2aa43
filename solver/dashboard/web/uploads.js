// Sends a form. If a file is chosen in it, that goes along in place of any pasted text.

/** The form's fields go back to what the server drew, and their drafts are dropped. */
export function clearForm(designer, form) {
  for (const { dataset } of form.elements) if (dataset.draft) designer.setDraft(dataset.draft, undefined);
  form.reset();
}

export function sendForm(designer, form, control) {
  const fields = Object.fromEntries(new FormData(form, control.type === "submit" ? control : null));
  const origin = { anchor: () => control };
  if ("clears" in form.dataset) origin.onEdit = () => clearIfUnchanged(designer, form, fields);
  const send = (more) => designer.act([...JSON.parse(form.dataset.edit), { ...fields, ...more }], origin);
  const refuse = (line) => designer.notice.show({ lines: [line], refused: true }, origin);

  const chooser = form.querySelector("[type=file]");
  const file = chooser?.files[0];
  if (!file) return send();
  const limit = Number(chooser.dataset.mostBytes);
  if (file.size > limit) {
    chooser.value = "";
    return refuse(`${file.name} has ${Math.ceil(file.size / 1e5) / 10} MB, which is over the limit of ${limit / 1e6} MB.`);
  }
  // The file's place in the queue is taken when it has been read.
  const reader = new FileReader();
  reader.onload = () => send({ text: "", name: file.name, data: reader.result.split(",")[1] ?? "" });
  reader.onerror = () => refuse(`${file.name} cannot be read. Choose it again.`);
  reader.readAsDataURL(file);
}

function clearIfUnchanged(designer, form, sent) {
  const isUnchanged = [...new FormData(form)].every(([name, value]) => sent[name] === value);
  if (isUnchanged) clearForm(designer, form);
}
