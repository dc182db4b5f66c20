package command

import "strings"

// Task is a name that a task runner looks up in its manifest.
type Task struct {
	Word
	// Runner is npm, pnpm, yarn, bun, deno, make, just or task.
	Runner string
	// MayBeProgram tells that the runner also takes a program or a command of its own there, as
	// in "pnpm vitest" and "yarn run tsc".
	MayBeProgram bool
	// Elsewhere tells that a flag picks another folder, workspace or manifest, or lets the task
	// be absent.
	Elsewhere bool
}

// Tasks returns the tasks that a command asks for: the script of "npm run build", the targets of
// make, or the recipe of just.
func (a Arguments) Tasks() []Task {
	var names []Word
	task := Task{Runner: a.Program}
	switch a.Program {
	case "npm", "pnpm", "yarn", "bun":
		task.Elsewhere = a.HasFlag("-C -w -F -r --prefix --filter --workspace --workspaces --recursive " +
			"--cwd --dir --if-present")
		switch first := a.Operand(0); {
		case first == "run" || first == "run-script":
			names, task.MayBeProgram = a.Operands[1:min(2, len(a.Operands))], has("yarn bun", a.Program)
		case first == "test" && a.Program != "bun":
			names = a.Operands[:1]
		case first != "" && a.Program != "npm":
			names, task.MayBeProgram = a.Operands[:1], true
		}
	case "deno":
		if a.Operand(0) == "task" {
			names, task.Elsewhere = a.Operands[1:min(2, len(a.Operands))], a.HasFlag("-c --config --cwd")
		}
	case "make", "gmake":
		task.Runner, task.Elsewhere = "make", a.HasFlag("-C -f --directory --file --makefile")
		names = a.Operands
	case "just", "task":
		task.Elsewhere = a.HasFlag("-f -d -t -g --justfile --working-directory --dir --taskfile")
		names = a.Operands
	}
	var tasks []Task
	for _, name := range names {
		// Variables are set among the targets, and "-j 4" may take a number.
		if strings.Contains(name.Text, "=") || strings.Trim(name.Text, "0123456789") == "" {
			continue
		}
		task.Word = name
		if tasks = append(tasks, task); a.Program == "just" {
			break // The words after a recipe may be its arguments.
		}
	}
	return tasks
}
