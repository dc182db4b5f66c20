package clawhub

import (
	"archive/zip"
	"bytes"
	"errors"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestParseAddress(t *testing.T) {
	for _, c := range []struct{ typed, registry, want string }{
		{"clawhub:acme/notes", "", "https://clawhub.ai acme/notes"},
		{"clawhub:@acme/notes", "http://Hub.test:81/hub/api/v1/", "http://hub.test:81/hub acme/notes"},
		{"clawhub:notes", "", "https://clawhub.ai notes"},
		{"https://clawhub.ai/acme/skills/notes/security-audit#top", "", "https://clawhub.ai acme/notes"},
		{"https://clawhub.ai/acme/notes/", "", "https://clawhub.ai acme/notes"},
		{"https://clawhub.ai/acme/notes", "http://hub.test", "http://hub.test acme/notes"},
		{"http://hub.test/hub/acme/skills/notes", "http://hub.test/hub", "http://hub.test/hub acme/notes"},
		{"https://clawhub.ai/acme", "", "is not the page of a skill"},
		{"https://clawhub.ai/acme/plugins/notes", "", "is not the page of a skill"},
		{"https://other.test/acme/notes", "http://hub.test", "is not a page of http://hub.test"},
		{"clawhub:acme/notes?x=1", "", "names no skill"},
		{"clawhub:/notes", "", "names no skill"},
		{"clawhub:acme/notes", "hub.test", "give a site's URL"},
		{"clawhub:acme/notes", "https://me:word@hub.test", "sends no credentials"},
	} {
		address, err := ParseAddress(c.typed, c.registry)
		if err == nil && address.Site.String()+" "+address.String() != c.want ||
			err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s at %q: got %v %v, %v; want %s", c.typed, c.registry, address.Site, address.Name, err, c.want)
		}
	}
}

type answer struct {
	status  int
	headers map[string]string
	body    string
	err     error
}

// fakeSite answers in turn, and repeats its last answer.
type fakeSite struct {
	*Client
	asked []string
	slept []time.Duration
}

func newFakeSite(answers ...answer) *fakeSite {
	s := &fakeSite{}
	s.Client = &Client{
		Site: &url.URL{Scheme: "http", Host: "hub.test"}, Progress: func(string) {},
		Now:   func() time.Time { return time.Unix(1000, 0) },
		Sleep: func(delay time.Duration) { s.slept = append(s.slept, delay) },
		Get: func(address string, maxBytes int, _ time.Duration) (int, map[string]string, []byte, error) {
			a := answers[min(len(s.asked), len(answers)-1)]
			s.asked = append(s.asked, address)
			return a.status, a.headers, []byte(a.body[:min(len(a.body), maxBytes)]), a.err
		},
	}
	return s
}

func ok(body string) answer { return answer{status: statusOK, body: body} }

func with(status int, header, value string) answer {
	return answer{status: status, headers: map[string]string{header: value}}
}

var notes = Name{"acme", "notes"}

func TestWaitsAsLongAsTheSiteAsks(t *testing.T) {
	s := newFakeSite(with(429, "retry-after", "3"), with(429, "ratelimit-reset", "4"),
		with(429, "x-ratelimit-reset", "1005"), ok("{}"))
	_, err := s.get(s.Site, 10, time.Second)
	if want := []time.Duration{3 * time.Second, 4 * time.Second, 5 * time.Second}; err != nil ||
		!slices.Equal(s.slept, want) {
		t.Errorf("slept %v and got %v, want %v", s.slept, err, want)
	}
	s = newFakeSite(with(429, "retry-after", "3600"))
	if _, err := s.get(s.Site, 10, time.Second); err == nil || s.slept != nil {
		t.Errorf("told to wait an hour, it slept %v and got %v", s.slept, err)
	}
}

func TestStopsAskingASiteThatDoesNotAnswer(t *testing.T) {
	s := newFakeSite(answer{err: errors.New("timed out")})
	for range 10 {
		if _, err := s.Download(notes, "1.0.0"); err == nil || !strings.Contains(err.Error(), "timed out") {
			t.Fatalf("got %v", err)
		}
	}
	if len(s.asked) != maxFailures {
		t.Errorf("made %d requests, want %d", len(s.asked), maxFailures)
	}
}

func TestRedirectsStayOnTheSite(t *testing.T) {
	for location, isFollowed := range map[string]bool{
		"/other": true, "http://HUB.test:80/other": true, "https://hub.test/other": true,
		"//other.test/": false, "http://hub.test:81/": false, "http://hub.test.other.test/": false,
		"http://hub.test@other.test/": false, "https://hub.test:444/": false, "ftp://hub.test/": false,
	} {
		s := newFakeSite(with(302, "location", location), ok("{}"))
		if _, err := s.get(s.Site, 10, time.Second); (err == nil) != isFollowed || (len(s.asked) == 2) != isFollowed {
			t.Errorf("%s: asked %v and got %v", location, s.asked, err)
		}
	}
	s := newFakeSite(with(302, "location", "http://hub.test/"))
	if _, err := s.get(&url.URL{Scheme: "https", Host: "hub.test"}, 10, time.Second); err == nil || len(s.asked) != 1 {
		t.Errorf("a step down to http asked %v and got %v", s.asked, err)
	}
	if _, err := s.get(s.Site, 10, time.Second); err == nil {
		t.Error("endless redirects gave no error")
	}
}

const described = `{"skill": {"slug": "notes"}, "owner": {"handle": "acme"}}`

func TestAListThatDoesNotEnd(t *testing.T) {
	page := ok(`{"items": [{"version": "1.0.0"}], "nextCursor": "again"}`)
	for want, last := range map[string]answer{"longer than the limit": page, "answered 500": {status: 500}} {
		got, err := newFakeSite(ok(described), page, last).Skill(notes)
		if err != nil || len(got.Releases) != 1 || !strings.Contains(got.Unlisted, want) {
			t.Errorf("got %+v, %v; want one release and %q", got, err, want)
		}
	}
}

func zipOf(name, contents string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	entry, _ := archive.Create(name)
	_, _ = entry.Write([]byte(contents))
	_ = archive.Close()
	return packed.String()
}

func TestRefusedDownloads(t *testing.T) {
	for want, body := range map[string]string{
		"larger than the limit of 64 MiB": strings.Repeat("x", maxZipBytes+1),
		"times its size":                  zipOf("SKILL.md", strings.Repeat("x", 9<<20)),
		"outside the archive's folder":    zipOf("../SKILL.md", ""),
		`sent version "2.0.0" instead`:    zipOf(metaFile, `{"version": "2.0.0"}`),
	} {
		if _, err := newFakeSite(ok(body)).Download(notes, "1.0.0"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if s := newFakeSite(ok("")); func() error { _, err := s.Download(notes, " "); return err }() == nil || s.asked != nil {
		t.Errorf("a blank version asked %v", s.asked)
	}
}

func FuzzAnswers(f *testing.F) {
	f.Add(described, `{"items": [{"version": "1.0.0", "createdAt": 1e300}]}`, zipOf("SKILL.md", "a"))
	f.Fuzz(func(t *testing.T, description, page, download string) {
		s := newFakeSite(ok(description), ok(page), ok(download))
		if skill, err := s.Skill(notes); err == nil {
			_, _ = s.Download(skill.Name, skill.Releases[0].Version)
		}
		for _, address := range s.asked {
			if !strings.HasPrefix(address, "http://hub.test/api/v1/") {
				t.Errorf("asked for %s", address)
			}
		}
	})
}
