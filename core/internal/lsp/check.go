package lsp

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/engine"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/snapshot"
	"github.com/skillvet/skillvet/core/internal/unit"
)

const (
	// scanDelay lets a burst of changes on disk, as from a checkout, end in one scan.
	scanDelay = 100 * time.Millisecond
	// unitsPerPause is how often a scan lets the js build, which has one thread, read messages.
	unitsPerPause = 16
)

// check is a scan or a recheck. Only its own goroutine touches the results until it has finished.
type check struct {
	workspace *workspace
	// files are what a recheck is for.
	files  []string
	ctx    context.Context
	cancel context.CancelFunc

	outcome *engine.Outcome
	marks   []mark
	err     error
}

// abandon stops a check whose result would be stale. It may be called on nil.
func (c *check) abandon() {
	if c != nil {
		c.cancel()
	}
}

func (s *server) startChecks() {
	for _, w := range s.workspaces {
		if len(w.pending) > 0 && w.recheck == nil {
			s.startRecheck(w)
		}
		if w.needsScan && w.scan == nil {
			s.startScan(w)
		}
		if len(w.pending) == 0 && w.recheck == nil {
			s.publish(w)
		}
	}
}

// settle waits until the editor has been told all that there is to tell.
func (s *server) settle() { s.settleWhile(func() bool { return s.active > 0 }) }

func (s *server) settleWhile(isBusy func() bool) {
	for s.startChecks(); isBusy(); s.startChecks() {
		s.finish(<-s.finished)
	}
}

func (s *server) startScan(w *workspace) {
	files := s.snapshotFor(w)
	settings := s.settings(w, files)
	if settings.Paths = []string{w.root}; w.uri == "" {
		settings.Paths = nil
		for _, d := range s.documents {
			if d.workspace == w {
				settings.Paths = append(settings.Paths, d.file)
			}
		}
	}
	files.Progress = func(done, _ int) {
		if done%unitsPerPause == 0 {
			s.pause(time.Millisecond)
		}
	}
	w.needsScan = false
	clear(w.sinceScan)
	w.scan = s.start(&check{workspace: w}, files, settings, scanDelay)
}

func (s *server) startRecheck(w *workspace) {
	c, files := &check{workspace: w, files: slices.Sorted(maps.Keys(w.pending))}, s.snapshotFor(w)
	clear(w.pending)
	w.recheck = s.start(c, files, s.settingsFor(w, files, c.files), 0)
}

func (s *server) settings(w *workspace, files *snapshot.Snapshot) engine.Settings {
	return engine.Settings{ConfigFile: config.Find(files.Tree()), Git: w.git.wrap(s.Git), DefaultBase: engine.UsualBase}
}

// settingsFor checks the units of some files. Those that a scan has found keep what only a scan can tell,
// such as the symlinks that lead to them.
func (s *server) settingsFor(w *workspace, files *snapshot.Snapshot, names []string) engine.Settings {
	settings := s.settings(w, files)
	for _, name := range names {
		known := w.unitsOf(name)
		if _, err := files.Lstat(name); known == nil && err == nil {
			settings.Paths = append(settings.Paths, name)
		}
		settings.Units = append(settings.Units, known...)
	}
	settings.Unchanged = w.skills
	return settings
}

func (s *server) start(c *check, files *snapshot.Snapshot, settings engine.Settings, delay time.Duration) *check {
	c.ctx, c.cancel = context.WithCancel(context.Background())
	s.active++
	go func() {
		s.pause(delay)
		if c.err = c.ctx.Err(); c.err == nil {
			c.outcome, c.err = engine.Check(c.ctx, files, settings)
		}
		if c.err == nil {
			c.marks = marksOf(c.workspace, files.Tree(), c.outcome.Findings)
		}
		s.finished <- c
	}()
	return c
}

func (s *server) pause(duration time.Duration) {
	if s.Sleep != nil && duration > 0 {
		s.Sleep(duration)
	}
}

func (s *server) finish(c *check) {
	w, isStale := c.workspace, c.ctx.Err() != nil
	isScan := c == w.scan
	c.cancel()
	if s.active--; isScan {
		w.scan = nil
	} else {
		w.recheck = nil
	}
	switch {
	case isStale:
		for _, file := range c.files {
			w.pending[file] = true
		}
	case c.err != nil && isScan:
		s.showFailure(w, c.err)
	case c.err != nil:
		// The cause is in the configuration, which the scan has shown.
	case isScan:
		w.takeScan(c)
	default:
		w.takeRecheck(c)
	}
}

func (w *workspace) takeScan(c *check) {
	w.isScanned, w.baseline = true, ""
	if c.outcome.Baseline != nil {
		w.baseline = w.fileAt(c.outcome.Baseline.Path)
	}
	w.units, w.skills = map[string][]*unit.Location{}, c.outcome.Skills
	w.addUnits(c.outcome.Found)
	w.replaceMarks(nil, c.marks)
	// A recheck that began earlier may have seen other files or settings.
	w.recheck.abandon()
	for file := range w.sinceScan {
		w.edited(file)
	}
}

func (w *workspace) takeRecheck(c *check) {
	w.addUnits(c.outcome.Found)
	w.replaceMarks(c.outcome.Found, c.marks)
	// Running checks hold the old list.
	w.skills = append(slices.DeleteFunc(slices.Clone(w.skills), func(old lint.Summary) bool {
		return slices.ContainsFunc(c.outcome.Skills, func(s lint.Summary) bool { return s.Dir == old.Dir })
	}), c.outcome.Skills...)
}

func (w *workspace) addUnits(found *unit.Found) {
	if w.units == nil {
		w.units = map[string][]*unit.Location{}
	}
	for _, location := range found.Units() {
		key := location.MainPath()
		if location.Kind.IsFolder() {
			key = location.Dir
		}
		if !slices.ContainsFunc(w.units[key], func(known *unit.Location) bool { return known.Kind == location.Kind }) {
			w.units[key] = append(w.units[key], location)
		}
	}
}
