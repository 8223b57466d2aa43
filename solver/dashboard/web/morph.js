// Brings a part of the page up to date in place, so that the focus and any typing survive.

export function morph(parent, html) {
  const template = document.createElement("template");
  template.innerHTML = html; // The server has escaped all of the user's text.
  morphChildren(parent, template.content);
}

const identity = (node) => `${node.nodeName}#${node.id ?? ""}`;

function morphChildren(parent, wanted) {
  const spare = Map.groupBy(parent.childNodes, identity);
  const pairs = [...wanted.childNodes].map((node) => [spare.get(identity(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();
  pairs.forEach(([old, node], index) => {
    if (old) morphNode(old, node);
    if (parent.childNodes[index] !== (old ?? node)) parent.insertBefore(old ?? node, parent.childNodes[index] ?? null);
    if (!old && node.dataset?.reveals !== undefined) node.scrollIntoView({ block: "nearest" });
  });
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
  if (!old.matches("input, select, textarea") || old.isBeingTyped) return;
  if (old.value !== value) old.value = value;
  if (old.checked !== checked) old.checked = checked;
}
