package git

// ConflictSides returns the three versions of a file, named from the repository's root, that the index
// holds during a merge conflict. One that it lacks is empty.
func (r *Repo) ConflictSides(name string) (base, ours, theirs string) {
	stage := func(number string) string {
		text, _ := r.run("", "cat-file", "blob", ":"+number+":"+name)
		return text
	}
	return stage("1"), stage("2"), stage("3")
}
