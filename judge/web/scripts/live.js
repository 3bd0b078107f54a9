// Keeps the page up to date. It asks /news whether its stamps still hold, and fetches itself
// again only if a part needs that. A part has an id, and in data-live the topics that it shows,
// or the milliseconds after which it is out of date. With data-eager, something is about to come.

const HIDDEN_PAUSE = 60_000, FIRST_EAGER_PAUSE = 200, LONGEST_EAGER_PAUSE = 2500;
// So that not all pages ask in the very second of the start or the end.
const SPREAD = 3000;

const find = (selector) => document.querySelector(selector);
const findAll = (selector) => [...document.querySelectorAll(selector)];
const phase = find("#phase");
const account = phase.dataset.account;
const language = document.documentElement.lang;
const plainTitle = document.title;

let clockError = phase.dataset.now * 1000 - Date.now();
let fetchedAt = Date.now(), eagerPause = FIRST_EAGER_PAUSE;
let timer, failures = 0, isAsking = false, isBehind = false;

const needs = () => findAll("[data-live]").flatMap((part) => part.dataset.live.split(" "));
const shortestLife = () => Math.min(...needs().map(Number).filter(Boolean));
const stampsOf = (element) => new URL(element.dataset.news, location.href).searchParams;
const untilNext = () => find("[data-until]")?.dataset.until * 1000 - Date.now() - clockError;

// A page, or null if there is no news.
async function fetchPage(address) {
  const url = new URL(address, location.href);
  url.searchParams.set("lang", language);
  const signal = AbortSignal.timeout?.(20_000);
  const reply = await fetch(url, { headers: { "X-Polling": "1" }, signal });
  if (reply.status === 204) {
    clockError = reply.headers.get("X-Now") * 1000 - Date.now();
    return null;
  }
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const latest = page.getElementById("phase");
  if (reply.status >= 500 || !latest) throw new Error(`status ${reply.status}`);
  clockError = latest.dataset.now * 1000 - Date.now();
  return Object.assign(page, { latest, isServed: reply.ok, isRedirected: reply.redirected });
}

async function ask() {
  const isOld = isBehind || Date.now() - fetchedAt >= shortestLife();
  let page = await fetchPage(phase.dataset.news);
  const signedIn = page ? page.latest.dataset.account : account;
  // Somebody else has signed in on this computer, and must not be shown this page.
  if (signedIn && signedIn !== account && (account || !find("textarea"))) {
    history.replaceState(null, "", location.href); // so that no form is sent again
    return location.reload();
  }
  find("#signed-out").hidden = signedIn === account || !account;
  if (signedIn !== account) return;
  document.body.classList.remove("left");
  const [before, after] = [phase, page?.latest ?? phase].map(stampsOf);
  if (isOld || needs().some((topic) => before.get(topic) !== after.get(topic))) {
    page = await fetchPage(location.href);
    if (page.latest.dataset.account !== account) return;
    [fetchedAt, isBehind] = [Date.now(), false];
    // The page has become open to this visitor, or now asks a passer-by to sign in.
    const isAnother = page.isRedirected ? !account : page.isServed && find("[data-refused]");
    if (isAnother) return location.reload();
  }
  if (page) show(page);
}

function show(page) {
  showLocalTimes(page);
  for (const part of findAll("[data-live]")) {
    const latest = page.getElementById(part.id);
    if (latest && isBeingFilledIn(part)) isBehind = true;
    else if (latest) patch(part, latest);
  }
  for (const field of findAll("input[name=token]")) field.value = phase.dataset.token;
  showNews();
}

async function poll() {
  clearTimeout(timer);
  if (isAsking) return;
  isAsking = true;
  try {
    await ask();
    failures = 0;
  } catch {
    failures += 1;
  }
  isAsking = false;
  find("#offline").hidden = failures < 2;
  pollLater();
}

function pollLater() {
  let pause = document.hidden ? HIDDEN_PAUSE : Math.min(phase.dataset.pause * 1000, shortestLife());
  if (!document.hidden) pause *= 0.75 + Math.random() / 2;
  if (!find("[data-eager]")) eagerPause = FIRST_EAGER_PAUSE;
  else if (!document.hidden) {
    pause = Math.min(pause, eagerPause);
    eagerPause = Math.min(eagerPause * 1.5, LONGEST_EAGER_PAUSE);
  }
  if (!document.hidden && untilNext() < pause) {
    pause = Math.max(untilNext(), 0) + 200 + Math.random() * SPREAD;
  }
  clearTimeout(timer);
  timer = setTimeout(poll, pause);
}

function countDown() {
  const clock = find("[data-until]");
  if (!clock) return;
  const left = Math.max(0, Math.ceil(untilNext() / 1000));
  const days = Math.floor(left / 86400);
  const text = days > 1
    ? new Intl.NumberFormat(language, { style: "unit", unit: "day", unitDisplay: "long" }).format(days)
    : `${Math.floor(left / 3600)}:${twoDigits((left / 60) % 60)}:${twoDigits(left % 60)}`;
  if (clock.textContent !== text) clock.textContent = text;
}

const closedKey = `closed ${account} ${phase.dataset.news.split("?")[0]}`;

function showNews() {
  const bulletin = find("#bulletin aside"), unread = find("#unread")?.textContent;
  if (bulletin) bulletin.hidden = recall(closedKey) === bulletin.id;
  document.title = unread ? `(${unread}) ${plainTitle}` : plainTitle;
  countDown();
}

find("#bulletin")?.addEventListener("click", (event) => {
  if (!event.target.closest("button")) return;
  remember(closedKey, find("#bulletin aside").id);
  find("#bulletin aside").hidden = true;
});

// All tabs share the cookie, so each puts its own language there before it leaves its page.
function keepLanguage() {
  const shared = document.cookie.match(/(?:^|; )lang=(\w+)/)?.[1];
  if (shared && shared !== language) {
    document.cookie = `lang=${language}; path=/; max-age=10000000; samesite=lax`;
  }
}
for (const name of ["click", "submit", "beforeunload"]) addEventListener(name, keepLanguage, true);

// The same form again is a double click only while the page has not been left.
function renewFormIds() {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (const field of findAll("input[name=form_id]")) field.value = id;
}

addEventListener("pageshow", (event) => {
  renewFormIds();
  const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (event.persisted || cameBack) poll();
});
addEventListener("online", poll);
document.addEventListener("visibilitychange", () => document.hidden || poll());

// Timers stand still while the machine sleeps.
let lastTick = Date.now();
setInterval(() => {
  if (Math.abs(Date.now() - lastTick) > 5000 && !document.hidden) poll();
  lastTick = Date.now();
  countDown();
}, 250);

document.documentElement.classList.add("with-scripts");
showLocalTimes(document);
showNews();
pollLater();
