package report

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// mostUnexamined is how many unexamined files of a skill are shown without --all.
const mostUnexamined = 5

// CapabilitiesText renders an inventory for a person. Unless all is set, it shows a few uses of each capability.
func CapabilitiesText(listed *inventory.Inventory, style Style, all bool) string {
	var out strings.Builder
	for _, s := range listed.Listings() {
		fmt.Fprintf(&out, "%s%s  %s\n", style.Bold(diag.Safe(diag.Shorten(s.Name, detailLength))), kindNote(s.Kind),
			style.Dim(diag.Safe(s.Path)))
		if len(s.Uses) == 0 {
			fmt.Fprintf(&out, "  %s\n", style.Good("nothing found"))
		}
		for _, group := range groupUses(s.Uses, all) {
			writeCapabilityGroup(&out, group, style, all)
		}
		if len(s.Packages) > 0 {
			fmt.Fprintf(&out, "  %s: %s\n", style.Bold("dependencies"), listDetails(packageNames(s.Packages), all, diag.Safe))
		}
		for i, file := range unexaminedFiles(s) {
			if !all && i == mostUnexamined {
				fmt.Fprintf(&out, "  %s\n", style.Dim("and more unexamined files (see --all)"))
				break
			}
			fmt.Fprintf(&out, "  %s: %s\n", style.Severity(diag.Warning, "unexamined"), diag.Safe(file))
		}
		out.WriteByte('\n')
	}
	for _, place := range listed.Unreadable {
		fmt.Fprintf(&out, "%s %s: %s\n", style.Severity(diag.Warning, "unreadable:"), diag.Safe(place.Path),
			diag.Safe(place.Reason))
	}
	return out.String() + inventorySummary(listed) + "\n"
}

func writeCapabilityGroup(out *strings.Builder, group capabilityGroup, style Style, all bool) {
	severity := diag.Warning
	if group.light {
		severity = diag.Info
	}
	out.WriteString("  " + style.Severity(severity, group.title()))
	if len(group.details) > 0 {
		out.WriteString(": " + listDetails(group.details, all, diag.Safe))
	}
	out.WriteByte('\n')
	width := 0
	for _, use := range group.shown {
		width = max(width, displayWidth(diag.Safe(usePlace(use))))
	}
	for _, use := range group.shown {
		place, text := diag.Safe(usePlace(use)), useText(use)
		if !all {
			text = diag.Shorten(text, max(excerptColumns-width, detailLength))
		}
		fmt.Fprintf(out, "    %s%s  %s\n", style.Dim(place), strings.Repeat(" ", width-displayWidth(place)), diag.Safe(text))
	}
	if group.hidden > 0 {
		fmt.Fprintf(out, "    %s\n", style.Dim(fmt.Sprintf("and %d more (see --all)", group.hidden)))
	}
}
