// Makes an element like a newer one, but keeps the nodes that it can, and so the focus, the
// scrolling and what is folded.

const keyOf = (node) => `${node.nodeName} ${node.getAttribute?.("id") ?? ""}`;

function patch(old, latest) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== latest.nodeValue) old.nodeValue = latest.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...latest.getAttributeNames()])) {
    const value = latest.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const unused = new Map();
  for (const child of old.childNodes) {
    if (!unused.has(keyOf(child))) unused.set(keyOf(child), []);
    unused.get(keyOf(child)).push(child);
  }
  const pairs = [...latest.childNodes].map((child) => [unused.get(keyOf(child))?.shift(), child]);
  for (const child of [...unused.values()].flat()) child.remove();
  const focused = document.activeElement;
  let place = old.firstChild;
  for (const [kept, child] of pairs) {
    if (kept && kept === place) place = place.nextSibling;
    else old.insertBefore(kept ?? child, place);
    if (kept) patch(kept, child);
  }
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
}

// Such a part is left alone, as its text could otherwise end up in another row's form.
function isBeingFilledIn(part) {
  const fields = part.querySelectorAll("textarea, select, input:not([type=hidden])");
  return [...fields].some((field) => field === document.activeElement || field.wasEdited);
}

document.addEventListener("input", (event) => (event.target.wasEdited = true));
