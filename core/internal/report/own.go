package report

import (
	"encoding/json"
	"slices"
)

// IsOwn reports whether a text is a report that skillvet wrote as SARIF, or as the JSON of a check.
func IsOwn(text string) bool {
	type run struct {
		Tool struct{ Driver struct{ Name string } }
	}
	var read struct {
		Runs              []run
		Passed            *bool
		Findings, Skipped []json.RawMessage
	}
	if json.Unmarshal([]byte(text), &read) != nil {
		return false
	}
	return read.Passed != nil && read.Findings != nil && read.Skipped != nil ||
		slices.ContainsFunc(read.Runs, func(r run) bool { return r.Tool.Driver.Name == "skillvet" })
}
