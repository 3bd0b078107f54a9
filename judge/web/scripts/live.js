// Keeps each element that has data-live up to date, by fetching the page again. The attribute
// gives the longest pause in milliseconds; the server leaves it out when nothing will change.

async function refresh(pause) {
  const longest = document.querySelector("[data-live]")?.dataset.live;
  if (!longest) return;
  const eager = document.querySelector("[data-eager]");
  await new Promise((wake) => setTimeout(wake, eager ? Math.min(pause, longest) : longest));
  try {
    const reply = await fetch(location.href, { headers: { "X-Polling": "1" } });
    if (reply.redirected) return location.assign(reply.url);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    showLocalTimes(page);
    for (const old of document.querySelectorAll("[data-live], #phase")) {
      const latest = page.getElementById(old.id);
      if (!latest || latest.outerHTML === old.outerHTML) continue;
      const scrolled = old.querySelector(".wide")?.scrollLeft;
      old.replaceWith(latest);
      if (scrolled) latest.querySelector(".wide")?.scrollTo(scrolled, 0);
    }
  } catch {
    // The server may be restarting.
  }
  refresh(pause * 1.4);
}

// The server says how long is left, as this machine's own clock may be wrong.
function countDown() {
  const clock = document.querySelector("[data-seconds]");
  if (!clock) return;
  clock.until ??= Date.now() + clock.dataset.seconds * 1000;
  const left = Math.max(0, Math.ceil((clock.until - Date.now()) / 1000));
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  clock.textContent = `${Math.floor(left / 3600)}:${two((left / 60) % 60)}:${two(left % 60)}`;
}

showLocalTimes(document);
refresh(120);
setInterval(countDown, 250);
countDown();
