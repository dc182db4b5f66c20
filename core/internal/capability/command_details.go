package capability

import "strings"

// The functions below find a signature's details.

func fixed(detail string) func(arguments) []string {
	return func(arguments) []string { return []string{detail} }
}

func operands(a arguments) []string {
	return append(texts(a.operands), texts(a.valuesOf("-path -literalpath -filepath"))...)
}

func firstOperand(a arguments) []string {
	if named := a.valuesOf("-path -literalpath -filepath"); len(named) > 0 {
		return texts(named)
	}
	return texts(a.operands[:min(len(a.operands), 1)])
}

func destination(a arguments) []string {
	if named := a.valuesOf("-t --target-directory -destination -destinationpath"); len(named) > 0 {
		return texts(named)
	}
	return texts(a.operands[max(len(a.operands)-1, 0):])
}

func valueOf(flags string) func(arguments) []string {
	return func(a arguments) []string { return texts(a.valuesOf(flags)) }
}

// savedTo returns the files that a downloader writes.
func savedTo(a arguments) []string {
	named, byDefault := "-o --output -outfile", a.hasFlag("-O --remote-name")
	if a.program == "wget" {
		named, byDefault = "-O --output-document", !a.hasFlag("--spider")
	}
	if paths := a.valuesOf(named); len(paths) > 0 {
		return texts(paths)
	}
	if byDefault {
		return []string{unknown}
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
func urlHosts(a arguments) []string {
	return collect(append(texts(a.operands), texts(a.valuesOf("--url -uri --endpoint-url"))...), hostOfURL)
}

// hosts also takes a bare host, from the first operand.
func hosts(a arguments) []string {
	if found := urlHosts(a); len(found) > 0 {
		return found
	}
	return collect(append(texts(a.operands[:min(len(a.operands), 1)]), texts(a.valuesOf("-h --host"))...), hostOfOperand)
}

// remoteHosts takes them from the "host:path" of scp and rsync.
func remoteHosts(a arguments) []string {
	return collect(texts(a.operands), func(operand string) string {
		if !strings.Contains(operand, ":") {
			return ""
		}
		return hostOfOperand(operand)
	})
}

func packages(a arguments) []string { return collect(texts(a.operands), packageName) }

// pythonPackages gives "Pillow" and "pillow" one name, as the registry does.
func pythonPackages(a arguments) []string { return collect(texts(a.operands), requirementName) }

// packageRun is the package of "npx cowsay hello".
func packageRun(a arguments) []string {
	if named := a.valuesOf("--package --from --spec"); len(named) > 0 {
		return collect(texts(named), packageName)
	}
	return collect(firstOperand(a), packageName)
}

func packagesWith(a arguments) []string {
	return collect(strings.Split(strings.Join(texts(a.valuesOf("--with -w")), ","), ","), requirementName)
}
