// What the editor underlines.
import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { Finding, Place } from "skillvet";
import { fix } from "../actions.ts";
import { configError, findings } from "../reports.ts";
import { visible } from "../text.ts";
import { rangeOf } from "./document.ts";

export function diagnosticsOf(path: string | undefined, doc: Text): Diagnostic[] {
  const error = configError.value;
  if (error && error.path === path) {
    const { from, to } = doc.lineAt(rangeOf(doc, error).from);
    return [{ from, to, severity: "error", message: visible(error.message) }];
  }
  return findings.value.flatMap((finding) =>
    [finding, ...(finding.related ?? [])]
      .filter((place) => place.path === path)
      .map((place) => toDiagnostic(doc, place, finding)),
  );
}

function toDiagnostic(doc: Text, place: Place, finding: Finding): Diagnostic {
  return {
    ...rangeOf(doc, place),
    severity: finding.severity,
    source: finding.rule,
    message: visible([finding.message, finding.reason, finding.suggestion].filter(Boolean).join("\n")),
    actions: finding.fixable ? [{ name: "Fix", apply: () => fix(finding) }] : [],
  };
}
