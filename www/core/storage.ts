// The browser's storage, which may be blocked or full.

type Area = "localStorage" | "sessionStorage";

export function stored(key: string, area: Area = "localStorage"): string | undefined {
  try {
    return window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Null removes the key. Returns why the text was not stored, if it was not. */
export function store(key: string, text: string | null, area: Area = "localStorage"): string | undefined {
  try {
    if (text === null) window[area].removeItem(key);
    else window[area].setItem(key, text);
    return undefined;
  } catch (error) {
    return refusalOf(error);
  }
}

/** As the start of a sentence. */
export function refusalOf(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return `This browser's storage is ${isFull ? "full" : "blocked"}`;
}
