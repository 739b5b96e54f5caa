// What only an open lesson needs, and so is left out of the first load.

import { useEffect, useState } from "preact/hooks";
import type { Excerpt } from "../pkg/footwork.js";

/** A hook that gives undefined until `fetch` has succeeded once. After a failure, the next component tries again. */
function later<T>(fetch: () => Promise<T>): () => T | undefined {
  let value: T | undefined;
  return () => {
    const [, arrived] = useState(false);
    useEffect(() => {
      if (value !== undefined) return;
      fetch().then((fetched) => {
        value = fetched;
        arrived(true);
      }, console.warn);
    }, []);
    return value;
  };
}

export const useMarkdown = later(() => import("./markdown.ts"));

export const useFunctions = later<Excerpt[]>(async () => {
  const response = await fetch(new URL("../pkg/functions.json", import.meta.url));
  return response.json();
});
