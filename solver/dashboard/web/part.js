// Hands one part of the server's answer to designer.js, which may not have loaded yet.

export default function (part) {
  (window.designerParts ??= []).push(part);
  window.onDesignerPart?.();
}
