package report

import (
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
)

// packedHint tells the user of a folder of downloads how to have them checked.
func packedHint(archives []string) string {
	return "hint: an archive is checked only when you name it; found " + diag.Count(len(archives), "archive") +
		": " + drift.Listed(archives)
}
