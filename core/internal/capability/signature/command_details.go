package signature

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
)

// The functions below find a signature's details.

func fixed(detail string) func(command.Arguments) []string {
	return func(command.Arguments) []string { return []string{detail} }
}

func operands(a command.Arguments) []string {
	return append(command.Texts(a.Operands), command.Texts(a.Values("-path -literalpath -filepath"))...)
}

func firstOperand(a command.Arguments) []string {
	if named := a.Values("-path -literalpath -filepath"); len(named) > 0 {
		return command.Texts(named)
	}
	return command.Texts(a.Operands[:min(len(a.Operands), 1)])
}

func destination(a command.Arguments) []string {
	if named := a.Values("-t --target-directory -destination -destinationpath"); len(named) > 0 {
		return command.Texts(named)
	}
	return command.Texts(a.Operands[max(len(a.Operands)-1, 0):])
}

func valueOf(flags string) func(command.Arguments) []string {
	return func(a command.Arguments) []string { return command.Texts(a.Values(flags)) }
}

// savedTo returns the files that a downloader writes.
func savedTo(a command.Arguments) []string {
	named, byDefault := "-o --output -outfile", a.HasFlag("-O --remote-name")
	if a.Program == "wget" {
		named, byDefault = "-O --output-document", !a.HasFlag("--spider")
	}
	if paths := a.Values(named); len(paths) > 0 {
		return command.Texts(paths)
	}
	if byDefault {
		return []string{Unknown}
	}
	return []string{"-"}
}

func collect(values []string, convert func(string) string) []string {
	var results []string
	for _, value := range values {
		if result := convert(value); result != "" {
			results = append(results, result)
		}
	}
	return results
}

// urlHosts takes hosts from URLs alone, for programs whose other operands are files and names.
func urlHosts(a command.Arguments) []string {
	return collect(
		append(command.Texts(a.Operands), command.Texts(a.Values("--url -uri --endpoint-url"))...),
		HostOfURL,
	)
}

// hosts also takes a bare host, from the first operand.
func hosts(a command.Arguments) []string {
	if found := urlHosts(a); len(found) > 0 {
		return found
	}
	return collect(
		append(command.Texts(a.Operands[:min(len(a.Operands), 1)]), command.Texts(a.Values("-h --host"))...),
		HostOfOperand,
	)
}

// remoteHosts takes them from the "host:path" of scp and rsync.
func remoteHosts(a command.Arguments) []string {
	return collect(command.Texts(a.Operands), func(operand string) string {
		if !strings.Contains(operand, ":") {
			return ""
		}
		return HostOfOperand(operand)
	})
}

func packages(a command.Arguments) []string { return collect(command.Texts(a.Operands), PackageName) }

// pythonPackages gives "Pillow" and "pillow" one name, as the registry does.
func pythonPackages(a command.Arguments) []string {
	return collect(command.Texts(a.Operands), RequirementName)
}

// packageRun is the package of "npx cowsay hello".
func packageRun(a command.Arguments) []string {
	if named := a.Values("--package --from --spec"); len(named) > 0 {
		return collect(command.Texts(named), PackageName)
	}
	return collect(firstOperand(a), PackageName)
}

func packagesWith(a command.Arguments) []string {
	return collect(strings.Split(strings.Join(command.Texts(a.Values("--with -w")), ","), ","), RequirementName)
}

// searchedFolder is what find deletes from. With a filter it deletes only a part of that folder.
func searchedFolder(a command.Arguments) []string {
	if len(a.Operands) > 0 && a.HasFlag("-name -iname -path -regex -mtime -mmin -empty") {
		return []string{a.Operand(0) + "/" + Unknown}
	}
	return firstOperand(a)
}

// outputFile is the "of=" of dd.
func outputFile(a command.Arguments) []string {
	return collect(command.Texts(a.Operands), func(operand string) string {
		if file, found := strings.CutPrefix(operand, "of="); found {
			return file
		}
		return ""
	})
}
