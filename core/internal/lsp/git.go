package lsp

import (
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/git"
)

// maxRememberedBytes bounds what a [gitMemory] holds. Past it, it starts afresh.
const maxRememberedBytes = 16 << 20

// gitMemory keeps git's answers from one keystroke to the next, since typing changes no history. It is
// safe for concurrent use.
type gitMemory struct {
	mutex   sync.Mutex
	answers map[string]gitAnswer
	bytes   int
}

type gitAnswer struct {
	output []byte
	err    error
}

func (m *gitMemory) wrap(run git.Runner) git.Runner {
	if run == nil {
		return nil
	}
	return func(dir string, stdin []byte, args ...string) ([]byte, error) {
		key := strings.Join(append([]string{dir, string(stdin)}, args...), "\x00")
		m.mutex.Lock()
		answer, isKnown := m.answers[key]
		m.mutex.Unlock()
		if isKnown {
			return answer.output, answer.err
		}
		answer.output, answer.err = run(dir, stdin, args...)
		m.mutex.Lock()
		defer m.mutex.Unlock()
		if m.bytes += len(key) + len(answer.output); m.answers == nil || m.bytes > maxRememberedBytes {
			m.answers, m.bytes = map[string]gitAnswer{}, len(key)+len(answer.output)
		}
		m.answers[key] = answer
		return answer.output, answer.err
	}
}
