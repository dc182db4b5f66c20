package template

import (
	"strings"
	"testing"
)

func TestEndlessLoop(t *testing.T) {
	for text, want := range map[string]bool{
		"Fix a failure and repeat.":                         true,
		"Repeat until done.":                                true,
		"Repeat steps 2-4 as needed.":                       true,
		"Repeat the whole review, if necessary.":            true,
		"**Iterate** on the draft.":                         true,
		"Repeat the cleanup of the cache until done.":       true,
		"Process items until done.":                         true,
		"Repeat it.":                                        true,
		"Repeat the same change again.":                     true,
		"Keep going.":                                       true,
		"Keep refining the text until it looks good.":       true,
		"Polish the draft until you’re satisfied.":          true,
		"Save the result. Go back to step 2.":               true,
		"Then return to Step 1 and start over.":             true,
		"While true, poll the queue.":                       true,
		"Loop back to the outline. When done, say so.":      true,
		"Repeat until the tests pass.":                      false,
		"Repeat until the user is satisfied.":               false,
		"Repeat until done with the last page.":             false,
		"Repeat. If nothing changed, stop.":                 false,
		"Keep going. Stop when the queue is empty.":         false,
		"Iterate on it. Once the user approves, publish.":   false,
		"Repeat this at most three times.":                  false,
		"If a test fails, go back to step 2.":               false,
		"Repeat this for each region.":                      false,
		"Iterate over the rows.":                            false,
		"Iterate the adapters in order.":                    false,
		"While rows remain, repeat step 2.":                 false,
		"Use totals, while the other skill uses averages.":  false,
		"Keep the header while you sort.":                   false,
		"Do not repeat this.":                               false,
		"Do not continue until done.":                       false,
		"Wait until done.":                                  false,
		"Keep the comments until done.":                     false,
		"Poll the status until complete.":                   false,
		"Repeat the question to the user.":                  false,
		"Track adoption, depth, repeat usage.":              false,
		"Loop in the team.":                                 false,
		"The feedback loop is short.":                       false,
		`The user may say "looks off. Repeat until done."`:  false,
		"Return to the user with the table and the totals.": false,
	} {
		if _, got := endlessLoop(nil, sentencesOf(text, 0)); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestJobsIn(t *testing.T) {
	for text, want := range map[string]string{
		"Create, edit, validate, and deploy sites.":                      "create edit validate deploy",
		"Builds, tests and monitors services. Translates contracts.":     "build test monitor translate",
		"Use this skill to lint code, send email or search the web.":     "lint send search",
		"Generates tests, reports, reviews, builds and plans.":           "generate",
		"Reads files, writes reports, and sends emails.":                 "read write send",
		"Reads a log, finds the error and fixes it.":                     "fix",
		"A tool that fetches data, cleans it and plots charts.":          "fetch clean plot",
		"Reviews design, test strategy, and build speed.":                "review",
		"Covers design, test plans, build steps and review habits.":      "",
		"Creates pages, generates routes and scaffolds tests.":           "create",
		"Converts files (split, merge, edit or delete pages).":           "convert",
		"Edit PDFs when asked to split, merge files, or extract tables.": "edit",
		`Use for "create a deck, edit slides, export it".`:               "",
	} {
		if got := strings.Join(jobsIn(sentencesOf(text, 0)), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSharedWords(t *testing.T) {
	for _, c := range []struct {
		name, title string
		want        int
	}{
		{"azure-ai", "Azure AI", 2},
		{"nextjs-setup", "Next.js", 1},
		{"pdf-tools", "PDFTools", 2},
		{"tdd", "Test-Driven Development", 1},
		{"sales-reports", "A sales report", 2},
		{"cafe\u0301", "Café", 1},
		{"ai-go", "Email algorithms", 0},
	} {
		if got := sharedWords(wordsOf(c.name), wordsOf(c.title)); got != c.want {
			t.Errorf("%q in %q: got %d, want %d", c.name, c.title, got, c.want)
		}
	}
}

func FuzzSentencesStayInTheText(f *testing.F) {
	f.Add("Repeat, e.g. “twice”. | *Then* stop!")
	f.Fuzz(func(t *testing.T, text string) {
		end, sentences := 0, sentencesOf(text, 0)
		for _, s := range sentences {
			if s.span.Start < end || s.span.End > len(text) {
				t.Fatalf("span %v after %d, in %d bytes", s.span, end, len(text))
			}
			end = s.span.End
		}
		endlessLoop(nil, sentences)
		jobsIn(sentences)
	})
}
