// Reports list skills and plugins apart, in the same shape. The views show them together.
import type { ComponentChildren } from "preact";
import { count, visible } from "../text.ts";
import { Badge } from "./parts.tsx";

type Kind = "skill" | "plugin";

/** A folder can be both a plugin and a skill, so the path alone is no key. */
export type Unit<T> = T & { kind: Kind; key: string };

export function unitsOf<T extends { path: string }>({ skills, plugins }: { skills: T[]; plugins: T[] }): Unit<T>[] {
  const as = (kind: Kind) => (unit: T) => ({ ...unit, kind, key: `${kind} ${unit.path}` });
  return [...plugins.map(as("plugin")), ...skills.map(as("skill"))];
}

interface UnitTitleProps {
  unit: Unit<{ path: string }>;
  /** The path, unless given. */
  name?: string;
  children?: ComponentChildren;
}

export function UnitTitle({ unit, name = unit.path, children }: UnitTitleProps) {
  return (
    <h3>
      {visible(name)}{" "}
      {unit.kind === "plugin" && (
        <>
          <Badge tone="muted">plugin</Badge>{" "}
        </>
      )}
      {children}
    </h3>
  );
}

/** Says how many there are of each kind, such as "1 plugin and 2 skills". */
export function countUnits(units: Unit<unknown>[]): string {
  const sizes = (["plugin", "skill"] as const).map(
    (kind) => [units.filter((unit) => unit.kind === kind).length, kind] as const,
  );
  return sizes.flatMap(([size, kind]) => (size > 0 ? count(size, kind) : [])).join(" and ");
}
