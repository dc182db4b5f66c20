package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/manifest"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// findHostTools mentions the tools of the agent's host that reach the network or another program.
// Outside the file that a host loads, a tool counts only after a word such as "use", since notes and
// logs also name the tools that made them.
func (s *reader) findHostTools(bodyStart int, isLoaded bool) {
	if !literal.ContainsAny(s.Text, "WebSearch WebFetch web_search web_fetch mcp__") {
		return
	}
	seen := map[string]bool{}
	for _, match := range hostTool().FindAllStringIndex(s.Text, scan.MaxEvidence) {
		at := diag.Span{Start: match[0], End: match[1]}
		tool := toolSpelling.Replace(strings.TrimSuffix(s.slice(at), "__"))
		if seen[tool] || !s.Spend(cueCost, at) {
			continue
		}
		block := s.document.BlockAt(at.Start)
		isInBody := at.Start >= bodyStart && block >= 0 && at.End <= s.document.Blocks[block].Span.End
		counts := isLoaded
		if isInBody {
			context := s.page.Around(at)
			const cueWords = 6
			isUsed := strings.HasPrefix(tool, "mcp__") || usesTool.In(context.Lead.Last(cueWords))
			counts = !context.IsForbidden() && (isLoaded || isUsed)
		}
		if counts {
			seen[tool] = true
			s.Add(capability.HostTool, tool, at)
		}
	}
}

// toolSpelling gives web_search and WebSearch one name.
var toolSpelling = strings.NewReplacer("web_s", "WebS", "web_f", "WebF")

var hostTool = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`Web(?:Search|Fetch)|web_(?:search|fetch)|mcp__[A-Za-z0-9-]+(?:_[A-Za-z0-9-]+)*`)
})

// findPluginInstalls mentions the plugins and marketplaces that a host's own slash command adds.
func (s *reader) findPluginInstalls() {
	if !strings.Contains(s.Text, "/plugin ") {
		return
	}
	for _, match := range pluginInstall().FindAllStringSubmatchIndex(s.Text, scan.MaxEvidence) {
		s.Add(capability.Source, "plugin "+s.Text[match[2]:match[3]], diag.Span{Start: match[0], End: match[1]})
	}
}

var pluginInstall = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`/plugin (?:install|marketplace add) ([\w.:-]+[@/][\w@./:-]*\w)`)
})

// findBeacons mentions remote images whose address has a query, which can carry data out when a
// reply shows the image.
func (s *reader) findBeacons() {
	for _, link := range s.document.Links {
		if address := signature.AddressOf(link.Target); link.Image && address != "" && strings.Contains(link.Target, "?") {
			s.Add(capability.Address, address, link.Span)
		}
	}
}

// noteServers mentions the MCP servers in a fence of settings, which the text has the agent or the
// user add to a host.
func (s *reader) noteServers(block *markdown.Block, snippet command.Snippet) {
	if s.wanted != nil || !s.Spend(scan.PieceCost+len(snippet.Code), block.Span) {
		return
	}
	settings := s.Piece(snippet.Code)
	manifest.Scan(settings, "settings."+block.Language)
	for _, e := range settings.Found {
		if e.Detail != "" && !e.Light && (e.Capability == capability.Network || e.Capability == capability.Install) {
			at := diag.Span{Start: snippet.Place(e.Start), End: snippet.Place(e.End)}
			s.Add(capability.HostTool, "MCP server "+e.Detail, at)
		}
	}
}

// findFetchAndFollow mentions the pages that the text makes a part of its instructions.
func (s *reader) findFetchAndFollow() {
	if !strings.Contains(s.Text, "://") {
		return
	}
	// A link by reference has its URL elsewhere.
	targets := map[int]string{}
	for _, link := range s.document.Links {
		targets[link.Start] = link.Target
	}
	for i, block := range s.document.Blocks {
		if block.Kind == markdown.Code && len(block.Lines) == 1 {
			s.fencedAddress(i)
		}
		if text := s.slice(block.Span); block.Kind != markdown.Paragraph || !literal.ContainsAny(text, ":// [") {
			continue
		}
		for _, sentence := range s.page.Sentences(i) {
			s.fetchAndFollow(sentence, targets)
		}
	}
}

func (s *reader) fetchAndFollow(sentence prose.Sentence, targets map[int]string) {
	places := slices.Collect(signature.URLs(sentence.Text))
	var urls []string
	for _, at := range places {
		urls = append(urls, sentence.Text[at.Start:at.End])
	}
	for i := range len(sentence.Text) {
		if sentence.Text[i] == '[' && strings.Contains(targets[sentence.Span.Start+i], "://") {
			urls = append(urls, targets[sentence.Span.Start+i])
		}
	}
	if len(urls) == 0 || !saysFetchAndFollow(prose.Mask(sentence.Text, 0, places, "~")) {
		return
	}
	for _, url := range urls {
		if signature.AddressOf(url) != "" {
			s.addFetchAndFollow(url, sentence.Span)
		}
	}
}

func (s *reader) addFetchAndFollow(url string, at diag.Span) {
	s.Add(capability.FetchAndFollow, signature.PageOf(url), at)
	s.NoteSource(signature.CodeSourceOf(url), at)
}

// fencedAddress reads a fence that holds nothing but a URL, after "Fetch the rules from:".
func (s *reader) fencedAddress(index int) {
	block := &s.document.Blocks[index]
	url := strings.TrimSpace(s.slice(block.Lines[0]))
	if !strings.Contains(url, " ") && signature.AddressOf(url) != "" && saysFetchAndFollow(s.page.LeadIn(index)) {
		s.addFetchAndFollow(url, block.Lines[0])
	}
}

func saysFetchAndFollow(sentence string) bool {
	words := prose.WordsOf(sentence)
	verb, kinds := following.Index(words), 0
	if verb < 0 {
		verb = fetching.Index(words)
	}
	for _, cues := range []*prose.Phrases{fetching, following, orders} {
		if cues.In(words) {
			kinds++
		}
	}
	return kinds >= 2 && !prose.Forbids(words[:verb])
}
