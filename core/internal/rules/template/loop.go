package template

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// The patterns read a [sentence]'s text.
const (
	// order is what stands before a verb that tells the agent to do something. A negation does not.
	order = `(?:^|[,;:—–] ?|- |\b(?:and|then|otherwise|you (?:should|must|can|may)) )(?:(?:now|just|simply` +
		`|always|please) )?`
	// vagueState is a state that the agent has no way to test.
	vagueState = `(?:(?:it|you|this|that|everything|all|they|things)(?:'s|'re| is| are| looks?| feels?` +
		`| seems?)? )?(?:all |fully |completely )?` +
		`(?:done|finished|complete|satisfied|happy|good(?: enough)?|perfect|right|ready|needed|necessary` +
		`|required|appropriate|true)`
	// activity is what can be done again. "Repeat the question" and "repeat visits" are no loops.
	activity = `(?:steps?|process|procedure|cycle|loop|sequence|pass|round|above|checks?|tests?|run|build` +
		`|review|analysis|search|scan|validation|verification|refinement|attempt|operation|fix|edit|work|task|cleanup)\b`
	clauseEnd = `(?:$| ?[,;:)—–]| and | then )`
)

var (
	// loopWords spares most steps the patterns.
	loopWords = []string{"repeat", "loop", "iterat", "keep", "back", "return", "until", "while"}

	ordersLoop = lazyPattern(order +
		`(?:(?:repeat|iterate|loop)(?:$|;| (?:until|while|as|if|again|forever|indefinitely|continuously|from` +
		`|it|this|these|that)\b| (?:the (?:\S+ ){0,2})?` + activity + `| .* again` + clauseEnd + `)` +
		`|(?:repeat|iterate)(?:,| and )|iterate (?:on|based on|with|to)\b|loop back\b` +
		`|(?:keep|continue) (?:going|trying|retrying|repeating|iterating|looping|refining|polishing|improving` +
		`|tweaking|polling)\b` +
		`|(?:go back|jump back|return) to (?:step\b|the (?:first|previous) step|the (?:start|beginning|top)` +
		clauseEnd + `)` +
		`|go back and (?:repeat|redo|try))`)
	ordersVagueLoop = lazyPattern(order +
		`(?:(?:keep|continue) \w+ing|repeat|iterate|loop|continue|do|work|process|try|retry|rerun|re-run` +
		`|refine|revise|rewrite|edit|adjust|tweak|improve|polish|fix)\b.* until ` +
		vagueState + clauseEnd + `|^while (?:true|needed|necessary|not done)` + clauseEnd)
	// isNoLoop is waiting, a prohibition, or saying something again.
	isNoLoop = lazyPattern(`\b(?:wait\w*|don't|do not|never|verbatim|word for word)\b` +
		`|\brepeat (?:\S+ ){0,4}(?:back|to the user)\b`)

	vagueCondition = lazyPattern(`\b(?:until|till|once|when|while|if|as) (?:not )?` + vagueState + clauseEnd)
	// bounded, in the sentence of the loop, is a list to work through or a condition for going round.
	bounded = lazyPattern(`\b(?:each|every|all|per|remaining|other|next|(?:iterate|loop) over|through` +
		`|across|if|unless|when|whenever|while|as long as|once|twice|on (?:failure|error))\b` +
		`|\b(?:repeat|loop back)\b.* (?:for|with) `)
	// exit may be anywhere in the step.
	exit = lazyPattern(`\b(?:until|till|once) \S` +
		`|\b(?:if|when|after|unless|otherwise)\b.*\b(?:stop|exit|end|finish|break|abort|halt|quit|proceed` +
		`|move on|go on|continue (?:to|with)|escalate|give up|done)\b` +
		`|\b(?:stop|exit|end|finish|break|abort|halt|quit|terminate)s?\b.*\b(?:if|when|after|on|at|as soon as` +
		`|conditions?|criteri\w+)\b` +
		`|\b(?:at most|up to|no more than|max|maximum)\b|\b(?:\d+|two|three|four|five|ten) (?:more )?(?:times` +
		`|rounds|attempts|iterations|passes|cycles|retries)\b`)
)

func loopWithoutExitCondition() *lint.Rule {
	return &lint.Rule{
		Name:    "loop-without-exit-condition",
		Summary: "a step tells the agent to repeat something and names no exit",
		Why: `The agent then stops too early or not at all. ` +
			`"Until the tests pass" is an exit and needs no cap; "until done" is not.`,
		Bad: example(exampleTitle, exampleWorkflow, "\n### Step 2: Check\n\nCorrect a total, and repeat until done.\n"),
		Good: example(exampleTitle, exampleWorkflow,
			"\n### Step 2: Check\n\nCorrect a total, and repeat until the sum matches the export's.\n"),
		Check: onRole(workflow, func(p *lint.Pass, o *outline, section *part) {
			for _, s := range o.steps(section) {
				if loop, found := endlessLoop(o.sentences(*s.Block), o.sentences(s.body...)); found {
					p.Report(lint.Issue{
						Span: loop.span, Claim: oneLine(o.Slice(loop.span)),
						Message: fmt.Sprintf("step %d loops with no clear exit: %s", s.number,
							diag.Quote(oneLine(o.Slice(loop.span)))),
						Suggestion: "name the state in which the loop ends",
					})
				}
			}
		}),
	}
}

// endlessLoop returns the first order to loop in a step that has no exit. A title is only a label,
// so it can name an exit but gives no order.
func endlessLoop(title, body []sentence) (sentence, bool) {
	first := slices.IndexFunc(body, func(s sentence) bool { return isOpenLoop(s.text) })
	if first < 0 || slices.ContainsFunc(slices.Concat(title, body), func(s sentence) bool {
		return exit().MatchString(definite(s.text))
	}) {
		return sentence{}, false
	}
	return body[first], true
}

func isOpenLoop(text string) bool {
	if !slices.ContainsFunc(loopWords, func(word string) bool { return strings.Contains(text, word) }) ||
		isNoLoop().MatchString(text) {
		return false
	}
	return (ordersLoop().MatchString(text) || ordersVagueLoop().MatchString(text)) &&
		!bounded().MatchString(definite(text))
}

// definite drops the conditions that cannot be tested.
func definite(text string) string { return vagueCondition().ReplaceAllString(text, ", ") }
