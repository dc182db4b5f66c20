import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** The dialog that is open. */
export const dialog = signal<ComponentChildren>(undefined);

interface DialogProps {
  title: string;
  /** The main button. */
  verb: string;
  disabled?: boolean;
  /** The dialog then closes, unless this prevents the event's default. */
  onSubmit(event: Event): void;
  children: ComponentChildren;
}

export function Dialog({ title, verb, disabled, onSubmit, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} onClose={() => (dialog.value = undefined)} aria-labelledby="dialog-title">
      <form method="dialog" onSubmit={onSubmit}>
        <h2 id="dialog-title">{title}</h2>
        {children}
        <div class="actions">
          <button type="button" class="button" onClick={() => element.current?.close()}>
            Cancel
          </button>
          <button type="submit" class="button primary" disabled={disabled}>
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}
