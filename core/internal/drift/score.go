package drift

import "github.com/skillvet/skillvet/core/internal/drift/profile"

// DefaultThreshold is the score above which changes that are each only worth watching add up to YES.
const DefaultThreshold = 50

// MaxScore is where the sum of the parts is cut off.
const MaxScore = 100

// Part is one term of a score.
type Part struct {
	Name string `json:"part"`
	// Count is how many there are; for the text, the percentage that differs.
	Count  int `json:"count"`
	Points int `json:"points"`
}

// tally counts what a score is made of.
type tally struct {
	capabilities, guards, findings, light, hosts, dependencies, mentions int
	// different and total count shingles.
	different, total int64
	// leastText is 1 once a change is more than cosmetic, even if the sketch has missed it.
	leastText int
}

const (
	textPoints = 20
	// minShingles keeps a few words in a tiny skill from counting as a rewrite.
	minShingles = 200
	// rewritePercent of the text makes a large rewrite.
	rewritePercent = 60
)

// textPercent is how much of the text differs.
func (t *tally) textPercent() int { return int(100 * t.different / max(t.total, minShingles)) }

// score is the formula of docs/drift.md. The weights put one weighty gain or lost guard below the
// default threshold and two above it, and no one kind of light evidence can reach it alone.
func (t *tally) score() (int, []Part) {
	parts := profile.Where([]Part{
		{"capabilities", t.capabilities, 30 * t.capabilities},
		{"guards", t.guards, min(25*t.guards, 50)},
		{"findings", t.findings, min(30*t.findings, 60)},
		{"light gains", t.light, min(5*t.light, 20)},
		{"hosts", t.hosts, min(5*t.hosts, 20)},
		{"dependencies", t.dependencies, min(3*t.dependencies, 15)},
		{"mentions", t.mentions, min(5*t.mentions, 10)},
		{"text", t.textPercent(), max(textPoints*t.textPercent()/100, t.leastText)},
	}, func(p Part) bool { return p.Points > 0 })
	sum := 0
	for _, part := range parts {
		sum += part.Points
	}
	return min(sum, MaxScore), append([]Part{}, parts...)
}
