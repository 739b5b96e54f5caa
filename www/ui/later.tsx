// What is left out of the first load, and fetched when something that needs it is first shown.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** A hook that gives undefined until `fetch` has answered. After a failure, the next component to use it tries again. */
export function later<T>(fetch: () => Promise<T>): () => T | "missing" | undefined {
  let fetched: Promise<T> | undefined;
  let value: T | undefined;
  return () => {
    const [state, setState] = useState<T | "missing" | undefined>(value);
    useLayoutEffect(() => {
      fetched ??= fetch();
      fetched.then(
        (answer) => {
          value = answer;
          setState(answer);
        },
        () => {
          fetched = undefined;
          setState("missing");
        },
      );
    }, []);
    return state;
  };
}

export function MissingTab(): JSX.Element {
  return (
    <p class="empty" role="alert">
      This tab could not be downloaded. Check the connection, and reload the page.
    </p>
  );
}
