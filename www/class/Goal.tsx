import type { JSX } from "preact";
import type { Mark } from "../pkg/footwork.js";
import { Icon } from "../ui/Icon.tsx";

export function Goal({ mark: { label, value, min, max, met } }: { mark: Mark }): JSX.Element {
  const range = min === undefined ? `at most ${max}` : max === undefined ? `at least ${min}` : `${min} to ${max}`;
  return (
    <li class={met ? "met" : undefined}>
      <span role="img" aria-label={met ? "Met" : "Not met"}>
        <Icon name={met ? "tick" : "close"} />
      </span>
      <span>{label}</span>
      <b>{value ?? "none"}</b>
      <small>Needs {min === max ? `exactly ${min}` : range}</small>
    </li>
  );
}
