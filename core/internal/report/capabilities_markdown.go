package report

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// CapabilitiesMarkdown renders an inventory that fits a pull-request comment or, if all is set, the whole of it.
func CapabilitiesMarkdown(listed *inventory.Inventory, all bool) string {
	var sections []string
	for _, place := range listed.Unreadable {
		sections = append(sections,
			fmt.Sprintf("\nUnreadable: %s: %s\n", markdownCode(place.Path), markdownText(place.Reason)))
	}
	for _, s := range listed.Listings() {
		sections = append(sections, capabilitiesSection(s, all))
	}
	var out strings.Builder
	fmt.Fprintf(&out, "## skillvet capabilities\n\nResult: %s\n", inventorySummary(listed))
	for i, section := range sections {
		if !all && out.Len()+len(section) > maxListedBytes {
			fmt.Fprintf(&out, "\n%d more do not fit in a comment; `--all` lists them all\n", len(sections)-i)
			break
		}
		out.WriteString(section)
	}
	return out.String()
}

func capabilitiesSection(s inventory.Listing, all bool) string {
	var out strings.Builder
	fmt.Fprintf(&out, "\n### %s%s in %s\n\n", markdownCode(diag.Shorten(s.Name, detailLength)), kindNote(s.Kind),
		markdownCode(s.Path))
	if len(s.Uses) == 0 {
		out.WriteString("- nothing found\n")
	}
	for _, group := range groupUses(s.Uses, all) {
		out.WriteString("- **" + group.title() + "**")
		if len(group.details) > 0 {
			out.WriteString(": " + listDetails(group.details, all, markdownCode))
		}
		out.WriteByte('\n')
		for _, use := range group.shown {
			fmt.Fprintf(&out, "  - %s %s\n", markdownCode(usePlace(use)), markdownCode(useText(use)))
		}
		if group.hidden > 0 {
			fmt.Fprintf(&out, "  - and %d more\n", group.hidden)
		}
	}
	if len(s.Packages) > 0 {
		fmt.Fprintf(&out, "- **dependencies**: %s\n", listDetails(packageNames(s.Packages), all, markdownCode))
	}
	for i, file := range unexaminedFiles(s) {
		if !all && i == mostUnexamined {
			out.WriteString("- and more unexamined files\n")
			break
		}
		fmt.Fprintf(&out, "- **unexamined**: %s\n", markdownCode(file))
	}
	return out.String()
}
