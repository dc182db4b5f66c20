package clawhub

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/skillvet/skillvet/core/internal/diag"
)

const (
	// pageSize is the most that the site gives at once.
	pageSize = 50
	// maxPages bounds a list that never ends. A page may be empty, as deleted versions are left out.
	maxPages = 20
)

// Skill is what a site says of a skill. Its texts are on one line, and hold no secret.
type Skill struct {
	// Name is the present one, which a former slug leads to.
	Name
	// Releases are oldest first.
	Releases []Release
	// Unlisted says why some versions are not among the Releases, or is empty.
	Unlisted string
	// Latest is the version that an install gets, which need not be the newest.
	Latest string
	// Warning is set if the site's moderation has flagged the skill.
	Warning string
	// ForkOf is nil unless the site tells what the skill was copied from.
	ForkOf *Fork
}

// Release is one published version.
type Release struct {
	Version string
	// Date is in RFC 3339, or empty.
	Date      string
	Changelog string
}

// Fork is the skill that another was copied from. Its Version may be empty.
type Fork struct {
	Name
	Version string
}

type releaseAnswer struct {
	Version, Changelog string
	// CreatedAt is a Unix time in milliseconds.
	CreatedAt float64
}

// forkAnswer covers both shapes in the site's source: the one that is published, and the one on a skill's page.
type forkAnswer struct {
	Slug, OwnerHandle, Version string
	Skill                      struct{ Slug string }
	Owner                      struct{ Handle string }
}

type skillAnswer struct {
	Skill struct {
		Slug   string
		Stats  struct{ Versions float64 }
		ForkOf *forkAnswer
	}
	LatestVersion releaseAnswer
	Owner         struct{ Handle string }
	Moderation    struct {
		IsSuspicious, IsMalwareBlocked bool
		Summary                        string
	}
	ForkOf *forkAnswer
}

// Skill looks a skill up and lists its versions.
func (c *Client) Skill(name Name) (*Skill, error) {
	c.Progress("listing the versions of " + name.String())
	var answer skillAnswer
	if err := c.getJSON(c.route(name, []string{"skills", name.Slug}), &answer); err != nil {
		return nil, explainAmbiguity(err)
	}
	s := &Skill{
		Name:   Name{cmp.Or(answer.Owner.Handle, name.Owner), answer.Skill.Slug},
		Latest: answer.LatestVersion.Version, Warning: answer.warning(),
	}
	if !s.IsValid() {
		return nil, errNotTheAPI
	}
	if fork := cmp.Or(answer.ForkOf, answer.Skill.ForkOf); fork != nil {
		s.ForkOf = &Fork{Name{cmp.Or(fork.OwnerHandle, fork.Owner.Handle), cmp.Or(fork.Slug, fork.Skill.Slug)}, fork.Version}
	}
	listed, err := c.list(s.Name)
	if err != nil && len(listed) == 0 {
		return nil, fmt.Errorf("cannot list its versions: %w", err)
	}
	if s.Latest != "" && !slices.ContainsFunc(listed, func(r releaseAnswer) bool { return r.Version == s.Latest }) {
		listed = slices.Insert(listed, 0, answer.LatestVersion)
	}
	if len(listed) == 0 {
		return nil, c.explainNoVersions(s.Name)
	}
	// The site's count is of all that were ever published.
	if hidden := int(answer.Skill.Stats.Versions) - len(listed); err != nil {
		s.Unlisted = "earlier versions cannot be listed: " + err.Error()
	} else if hidden > 0 {
		s.Unlisted = "the site has deleted or withholds " + diag.Count(hidden, "published version")
	}
	for _, r := range slices.Backward(listed) {
		s.Releases = append(s.Releases, Release{r.Version, date(r.CreatedAt), oneLine(r.Changelog)})
	}
	return s, nil
}

func (a *skillAnswer) warning() string {
	var warning string
	switch {
	case a.Moderation.IsMalwareBlocked:
		warning = "the site has blocked it as malicious"
	case a.Moderation.IsSuspicious:
		warning = "the site has flagged it as suspicious"
	default:
		return ""
	}
	if a.Moderation.Summary != "" {
		warning += ": " + diag.Quote(oneLine(a.Moderation.Summary))
	}
	return warning
}

func date(milliseconds float64) string {
	if milliseconds <= 0 {
		return ""
	}
	return time.UnixMilli(int64(milliseconds)).UTC().Format(time.RFC3339)
}

// list returns the versions, newest first. With an error, it returns those that it got.
func (c *Client) list(name Name) ([]releaseAnswer, error) {
	var listed []releaseAnswer
	seen, cursor := map[string]bool{}, ""
	for range maxPages {
		var page struct {
			Items      []releaseAnswer
			NextCursor string
		}
		address := c.route(name, []string{"skills", name.Slug, "versions"}, "limit", strconv.Itoa(pageSize), "cursor", cursor)
		if err := c.getJSON(address, &page); err != nil {
			return listed, err
		}
		if page.Items == nil {
			return listed, errNotTheAPI
		}
		for _, item := range page.Items {
			if len(listed) == maxPages*pageSize {
				return listed, errTooManyVersions
			}
			// A version that is published meanwhile may push another on to the next page.
			if !seen[item.Version] {
				seen[item.Version], listed = true, append(listed, item)
			}
		}
		if cursor = page.NextCursor; cursor == "" {
			return listed, nil
		}
	}
	return listed, errTooManyVersions
}

var errTooManyVersions = diag.LimitError(
	fmt.Sprintf("the list is longer than the limit of %d pages of %d", maxPages, pageSize))

// explainAmbiguity names the owners who have a skill with the slug that was asked for.
func explainAmbiguity(err error) error {
	refused, _ := errors.AsType[*refusal](err)
	if refused == nil || refused.status != statusConflict {
		return err
	}
	var answer struct {
		Matches []struct{ OwnerHandle, Slug string }
	}
	_ = json.Unmarshal([]byte(refused.body), &answer) // The answer may be plain text, without the owners.
	var choices []string
	for _, match := range answer.Matches {
		if name := (Name{match.OwnerHandle, match.Slug}); name.IsValid() {
			choices = append(choices, Prefix+name.String())
		}
	}
	const mostShown = 10
	return errors.New("several owners have a skill with that slug; name one: " +
		cmp.Or(strings.Join(choices[:min(len(choices), mostShown)], ", "), Prefix+"OWNER/SLUG"))
}

// explainNoVersions finds out whether the site only points to GitHub, which its download then says in JSON.
func (c *Client) explainNoVersions(name Name) error {
	var answer struct{ SourceRef, Repo, Commit, Path string }
	err := c.getJSON(c.route(name, []string{"download"}, "slug", name.Slug), &answer)
	if err == nil && answer.SourceRef == "public-github" {
		return fmt.Errorf("the site has no versions of it, as it is kept on GitHub, in folder %s of %s at commit %s; "+
			"clone that repository and run lineage on the folder",
			diag.Quote(oneLine(answer.Path)), diag.Quote(oneLine(answer.Repo)), diag.Quote(oneLine(answer.Commit)))
	}
	if refused, _ := errors.AsType[*refusal](err); refused != nil && refused.status != statusNotFound {
		return fmt.Errorf("it has no published version: %w", err)
	}
	return errors.New("it has no published version")
}
