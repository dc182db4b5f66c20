package lint

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Stored baselines hold fingerprints, so nothing in this file may change what they come to.

// identity is what makes two findings the same: no line, no wording, no working directory.
func identity(rule, pathInRepo, claim string) string {
	return rule + "\x00" + pathInRepo + "\x00" + claim
}

// fingerprint turns the identities of sorted findings into hashes, numbering those that are equal.
func fingerprint(findings []diag.Finding) {
	seen := make(map[string]int, len(findings))
	for i := range findings {
		id := findings[i].Fingerprint
		findings[i].Fingerprint = hash(id, seen[id])
		seen[id]++
	}
}

// FirstFingerprint is the fingerprint of the first finding with the same rule, file and claim.
func FirstFingerprint(finding *diag.Finding) string {
	return hash(identity(finding.Rule, finding.PathInRepo, finding.Claim), 0)
}

// NthFingerprint is the fingerprint of a finding that follows n others with the same rule, file and claim.
func NthFingerprint(rule, pathInRepo, claim string, n int) string {
	return hash(identity(rule, pathInRepo, claim), n)
}

func hash(id string, number int) string {
	sum := sha256.Sum256([]byte(id + "\x00" + strconv.Itoa(number)))
	return hex.EncodeToString(sum[:8])
}
