import { visible } from "../text.ts";
import { Icon, type IconName } from "./icon.tsx";

/** Passes over the second click of a double click, which would act on whatever has moved under the pointer. */
export function once(action: () => unknown): (event: MouseEvent) => void {
  return ({ detail }) => detail <= 1 && action();
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  hint?: string;
  /** Without one, the button is disabled. */
  onClick?(): unknown;
}

export function IconButton({ icon, label, hint, onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class="icon-button"
      title={hint ? `${label}: ${visible(hint)}` : label}
      aria-label={label}
      disabled={!onClick}
      onClick={onClick && once(onClick)}
    >
      <Icon name={icon} />
    </button>
  );
}
