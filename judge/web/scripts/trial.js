// Makes a trial run without leaving the page, so that the box keeps its caret and its undoing.

find("#hand-in")?.addEventListener("submit", async (event) => {
  const { submitter: button, target: form } = event, shown = find("#trial-result");
  if (!button?.dataset.running) return;
  event.preventDefault();
  if (shown.ariaBusy) return;
  const say = (text, className) =>
    shown.replaceChildren(Object.assign(document.createElement("p"), { textContent: text, className }));
  shown.ariaBusy = "true";
  shown.classList.remove("outdated");
  say(button.dataset.running, "quiet");
  try {
    const url = new URL(button.formAction);
    url.searchParams.set("lang", language);
    const sent = { method: "POST", body: new FormData(form), headers: { "X-Polling": "1" } };
    const page = new DOMParser().parseFromString(await (await fetch(url, sent)).text(), "text/html");
    const latest = page.getElementById(shown.id);
    if (latest?.children.length) shown.replaceChildren(...latest.children);
    else say(page.querySelector("main .alert, main .notice").textContent, "alert");
    if (!latest) poll(); // the session may have ended
  } catch {
    say(button.dataset.failed, "alert");
    poll();
  }
  shown.ariaBusy = null;
  shown.scrollIntoView({ block: "nearest" });
});

find("#hand-in")?.addEventListener("input", () => find("#trial-result")?.classList.add("outdated"));
