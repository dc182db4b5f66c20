- id: skillvet
  name: skillvet
  description: Lint the agent skills, plugins, agents and commands that a commit touches, and find what it breaks in any other
  language: golang
  entry: skillvet check --breaks
  # pre-commit passes no deleted file, so a commit may come with no file at all.
  always_run: true
  # A file's name may start with a hyphen.
  args: ["--"]
  # There is no pattern of files, because any file may belong to a skill or a plugin.
  # A skill is often installed as a symlink, which the default, [file], leaves out.
  types: []
  types_or: [file, symlink]
  # Named on the command line, any zip file would be taken for a packed skill.
  exclude: '(?i)\.zip$'
  # One process reports a skill once, however many of its files changed.
  require_serial: true

- id: skillvet-all
  name: skillvet (all skills)
  description: Lint every agent skill in the repository
  language: golang
  entry: skillvet check
  pass_filenames: false
  always_run: true
