// The browser's storage, which may be blocked or full.

export function stored(key: string): string | undefined {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns why the text was not stored, if it was not, as the start of a sentence. */
export function store(key: string, text: string): string | undefined {
  try {
    localStorage.setItem(key, text);
    return undefined;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return `This browser's storage is ${isFull ? "full" : "blocked"}`;
  }
}
