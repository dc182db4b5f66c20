package claim

import "path"

// listing is one list or table, and the folder of the skill whose files it names. The folder is
// empty for files of the user's project.
type listing struct {
	group  int
	folder string
}

func (m *Mention) isEntry() bool {
	return !m.inFence() && m.topFolder() != "" && hasExtension(m.Path) && m.opensEntry()
}

// isListedWith reports whether the path is an entry of a list or table that has a file from a folder.
func (m *Mention) isListedWith(folder string) bool {
	p := m.page
	if p.listings == nil {
		p.listings = map[listing]bool{}
		for _, other := range p.mentions {
			switch group := p.doc.Blocks[other.block].Group; {
			case other.Exists() && p.owns(other.Target.Path) && other.isEntry():
				p.listings[listing{group, path.Dir(other.Path)}] = true
			case !other.Exists() && projectFolders.has(other.topFolder()) && other.isEntry():
				p.listings[listing{group: group}] = true
			}
		}
	}
	return p.listings[listing{p.doc.Blocks[m.block].Group, folder}] && m.isEntry()
}

func (m *Mention) isListedAmongOwnFiles() bool { return m.isListedWith(path.Dir(m.Path)) }

func (m *Mention) isListedAmongProjectFiles() bool {
	return m.isListedWith("") && !m.isListedAsBundled()
}
