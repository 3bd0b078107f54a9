// Shows times in the reader's zone.

const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

function zoneOf(date) {
  const east = -date.getTimezoneOffset();
  const minutes = Math.abs(east);
  const rest = minutes % 60 ? `:${twoDigits(minutes % 60)}` : "";
  return east ? `UTC${east > 0 ? "+" : "-"}${Math.floor(minutes / 60)}${rest}` : "UTC";
}

function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[data-pattern]")) {
    const date = new Date(time.dateTime);
    const numbers = {
      Y: date.getFullYear(), m: date.getMonth() + 1, d: date.getDate(),
      H: date.getHours(), M: date.getMinutes(), S: date.getSeconds(),
    };
    const field = (_, letter) => (letter === "z" ? zoneOf(date) : twoDigits(numbers[letter]));
    time.textContent = time.dataset.pattern.replace(/%([YmdHMSz])/g, field);
  }
}
