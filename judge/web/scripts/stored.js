// What this browser remembers. Its storage may be full, or turned off.

function recall(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(`judge ${key}`));
  } catch {
    return null;
  }
}

// Null forgets it. Returns whether that worked.
function remember(key, value, storage = "localStorage") {
  try {
    if (value === null) window[storage].removeItem(`judge ${key}`);
    else window[storage].setItem(`judge ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function storedKeys(prefix) {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(`judge ${prefix}`));
    return own.map((key) => key.slice("judge ".length));
  } catch {
    return [];
  }
}
