import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";

/** A disclosure that closes on Escape, on a click or focus elsewhere, and on a link or button inside it. */
export function Menu({ label, value, children }: { label: string; value?: string; children: ComponentChildren }) {
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const menu = details.current as HTMLDetailsElement;
    const listening = new AbortController();
    const { signal } = listening;
    const closeFromInside = () => {
      menu.open = false;
      menu.querySelector("summary")?.focus();
    };
    const closeIfOutside = ({ target }: Event) => {
      if (!menu.contains(target as Node)) menu.open = false;
    };
    document.addEventListener("pointerdown", closeIfOutside, { signal });
    document.addEventListener("focusin", closeIfOutside, { signal });
    menu.addEventListener("keydown", ({ key }) => key === "Escape" && closeFromInside(), { signal });
    menu.addEventListener("click", ({ target }) => (target as Element).closest("a, button") && closeFromInside(), {
      signal,
    });
    return () => listening.abort();
  }, []);
  return (
    <details class="menu" ref={details}>
      <summary class="button">
        {label}
        {value && <span class="menu-value">{value}</span>}
        <Icon name="chevron" />
      </summary>
      <div class="menu-panel">{children}</div>
    </details>
  );
}
