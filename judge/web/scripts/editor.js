// Gives a text box line numbers and indenting. It stays a plain textarea, so that input methods,
// undoing and a phone's selection work as ever.

const INDENT = "    ";

// Returns the function to call after setting the box's value.
function makeEditor(box) {
  const gutter = Object.assign(document.createElement("div"), { className: "gutter" });
  gutter.setAttribute("aria-hidden", "true");
  box.before(gutter);
  let lines = 0;
  function number() {
    const count = box.value.split("\n").length;
    if (count !== lines) {
      lines = count;
      gutter.textContent = Array.from({ length: lines }, (_, n) => n + 1).join("\n");
      box.parentElement.style.setProperty("--digits", Math.max(2, String(lines).length));
    }
    gutter.scrollTop = box.scrollTop;
  }
  box.addEventListener("input", number);
  box.addEventListener("scroll", () => (gutter.scrollTop = box.scrollTop));

  // Tab leaves the box after Esc, and while the keyboard is only passing through the page.
  let tabIndents = true;
  box.addEventListener("keyup", (event) => {
    if (event.key === "Tab" && !box.sawKeyDown) tabIndents = false;
  });
  box.addEventListener("blur", () => ([tabIndents, box.sawKeyDown] = [true, false]));
  box.addEventListener("pointerdown", () => (tabIndents = true));
  box.addEventListener("keydown", (event) => {
    box.sawKeyDown = true;
    if (event.isComposing || event.key === "Shift") return;
    if (event.key === "Enter" && event.keyCode === 13 && breakLine(box)) event.preventDefault();
    if (event.key !== "Tab") tabIndents = event.key !== "Escape";
    else if (tabIndents && !event.ctrlKey && !event.altKey && !event.metaKey) {
      if (indent(box, event.shiftKey)) event.preventDefault();
    }
  });
  number();
  return number;
}

// Returns whether there was anything to do.
function indent(box, outwards) {
  const { value, selectionStart: start, selectionEnd: end } = box;
  if (!outwards && !value.slice(start, end).includes("\n")) {
    type(box, INDENT, start, end);
    return true;
  }
  const from = value.slice(0, start).lastIndexOf("\n") + 1;
  const last = end > start && value[end - 1] === "\n" ? end - 1 : end;
  const to = `${value}\n`.indexOf("\n", last);
  const old = value.slice(from, to);
  const moved = outwards ? old.replace(/^( {1,4}|\t)/gm, "") : old.replace(/^(?=.)/gm, INDENT);
  if (moved === old) return false;
  type(box, moved, from, to);
  const caret = Math.max(from, start + moved.length - old.length);
  if (start === end) box.setSelectionRange(caret, caret);
  else box.setSelectionRange(from, from + moved.length);
  return true;
}

// Starts the new line as far in as the last. Returns whether there was anything to do.
function breakLine(box) {
  const before = box.value.slice(0, box.selectionStart);
  const margin = before.slice(before.lastIndexOf("\n") + 1).match(/^[ \t]*/)[0];
  if (!margin) return false;
  type(box, `\n${margin}`, box.selectionStart, box.selectionEnd);
  return true;
}

// Only execCommand makes a change that can be undone.
function type(box, text, from, to) {
  box.setSelectionRange(from, to);
  document.execCommand(text ? "insertText" : "delete", false, text);
}
