// Brings a part of the page up to date in place, so that the focus and any typing survive.

/** `prepare` may change the fresh elements, before the page is made like them. */
export function morph(parent, html, prepare) {
  const template = document.createElement("template");
  template.innerHTML = html; // The server has escaped all of the user's text.
  prepare(template.content);
  morphChildren(parent, template.content);
}

const identity = (node) => `${node.nodeName}#${node.id ?? ""}`;

function morphChildren(parent, wanted) {
  const spare = {};
  for (const old of parent.childNodes) (spare[identity(old)] ??= []).push(old);
  const pairs = [...wanted.childNodes].map((node) => [spare[identity(node)]?.shift(), node]);
  for (const old of Object.values(spare).flat()) old.remove();
  pairs.forEach(([old, node], index) => {
    if (old) morphNode(old, node);
    putAt(parent, index, old ?? node);
    if (!old && node.dataset?.reveals !== undefined) node.scrollIntoView({ block: "nearest" });
  });
}

function putAt(parent, index, node) {
  // A node that is moved loses the focus. So those in its way go instead, until their own turn.
  const holdsFocus = node.parentNode === parent && node.contains(document.activeElement);
  while (holdsFocus && parent.childNodes[index] !== node) parent.childNodes[index].remove();
  if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
}

function morphNode(old, node) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return;
  }
  if (node.hasAttribute("data-unmanaged")) return;
  const { value, checked } = node;
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morphChildren(old, node);
  if (!old.matches("input:not([type=file]), select, textarea") || old.isBeingTyped || old.isHeld) return;
  if (old.value !== value) old.value = value;
  if (old.checked !== checked) old.checked = checked;
}
