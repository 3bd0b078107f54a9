// Keeps what is typed. A draft is stored in this browser at each key, by account and by the
// problem's address. At sign-out the server takes it over, so that nothing stays on the computer.

const draftPrefix = `draft ${account} `, languageKey = `language ${account}`;

function keepDraft(form) {
  const { source: box, language: choice, file, input } = form.elements;
  const key = draftPrefix + form.dataset.draft, renumber = makeEditor(box);

  function choose(id) {
    if ([...(choice?.options ?? [])].some((each) => each.value === id)) choice.value = id;
  }
  function save(isSubmitted) {
    const savedAt = (Date.now() + clockError) / 1000;
    const typed = { source: box.value, language: choice?.value, input: input?.value };
    const worked = remember(key, { ...typed, savedAt, isSubmitted });
    [find("#draft-saved").hidden, find("#draft-unsaved").hidden] = [!worked, worked];
  }
  function restore(draft) {
    if (!draft) return;
    if (box.value !== draft.source) box.value = draft.source;
    if (input && draft.input !== undefined) input.value = draft.input;
    choose(draft.language);
    renumber();
  }

  const stored = recall(key), { savedAt, copy, replace } = form.dataset;
  if (input) input.value ||= stored?.input ?? "";
  const isUnsent = stored && !stored.isSubmitted && stored.source.trim();
  if (box.value !== box.defaultValue) {
    // Typed while this script was on its way.
    if (isUnsent && stored.source !== box.value) box.value = `${stored.source}\n${box.value}`;
    renumber();
    save(false);
  } else if (copy === undefined) {
    if (stored?.savedAt > savedAt) restore(stored);
    else if (!box.value && choice?.value !== "text") choose(recall(languageKey));
  } else if (isUnsent && stored.source !== box.value && replace === undefined) {
    restore(stored);
    find("#draft-kept").hidden = false;
  } else save(true);
  // A reload must show the draft, and neither send the form nor make the copy once more.
  if (copy !== undefined || find("[role=alert][autofocus]")) {
    history.replaceState(null, "", form.getAttribute("action") + location.hash);
  }

  box.addEventListener("input", () => save(false));
  input?.addEventListener("input", () => save(recall(key)?.isSubmitted));
  choice?.addEventListener("change", () => {
    if (choice.value !== "text") remember(languageKey, choice.value);
    if (box.value) save(recall(key)?.isSubmitted);
  });
  // Two tabs with one problem show one draft, so that neither overwrites the other unseen.
  addEventListener("storage", (event) => event.key === `judge ${key}` && restore(recall(key)));
  addEventListener("pageshow", (event) => event.persisted && restore(recall(key)));

  // A chosen file is sent in place of the box, which keeps its text.
  function showFile() {
    box.disabled = file.files.length > 0;
    find("#no-file").hidden = !box.disabled;
  }
  file.addEventListener("change", showFile);
  find("#no-file").addEventListener("click", () => {
    file.value = "";
    showFile();
    box.focus();
  });
}

// A submission's page tells that the draft has arrived. It stays in the box, but may be replaced.
function noteSubmitted({ draft: address, submitted, language: id }) {
  const stored = recall(draftPrefix + address);
  if (stored?.source !== submitted || stored.isSubmitted) return;
  remember(draftPrefix + address, { ...stored, language: id, isSubmitted: true });
  if (id !== "text") remember(languageKey, id);
}

async function handOver(key, token) {
  const { source, language: id, isSubmitted } = recall(key);
  if (!isSubmitted) {
    const body = new FormData();
    for (const [name, value] of Object.entries({ token, source, language: id ?? "" })) {
      body.set(name, value);
    }
    const reply = await fetch(key.slice(draftPrefix.length), { method: "POST", body });
    if (reply.status !== 204) return;
  }
  remember(key, null);
}

find("#sign-out")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const token = event.target.elements.token.value;
  await Promise.allSettled(storedKeys(draftPrefix).map((key) => handOver(key, token)));
  remember(`left ${account}`, Date.now());
  event.target.submit();
});

// The account's other tabs hide their contents until it signs in again.
addEventListener("storage", (event) => {
  if (event.key !== `judge left ${account}`) return;
  document.body.classList.add("left");
  find("#signed-out").hidden = false;
});

// Other text boxes, such as a question's, are carried over a change of language or a new sign-in.
const carriedKey = `carried ${account} ${location.pathname}`;
const otherBoxes = () => findAll("textarea[name]:not([name=source])");
for (const link of findAll("[data-keeps-text]")) {
  link.addEventListener("click", () => {
    const texts = Object.fromEntries(otherBoxes().map((box) => [box.name, box.value]));
    remember(carriedKey, texts, "sessionStorage");
  });
}
for (const box of otherBoxes()) box.value ||= recall(carriedKey, "sessionStorage")?.[box.name] ?? "";
remember(carriedKey, null, "sessionStorage");

if (find("#hand-in")) keepDraft(find("#hand-in"));
if (find("[data-submitted]")) noteSubmitted(find("[data-submitted]").dataset);
