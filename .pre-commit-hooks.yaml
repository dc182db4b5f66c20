- id: skillvet
  name: skillvet
  description: Lint the agent skills that a commit touches
  language: golang
  entry: skillvet check
  # One process reports a skill once, however many of its files changed.
  require_serial: true

- id: skillvet-all
  name: skillvet (all skills)
  description: Lint every agent skill in the repository, which also catches a deleted file
  language: golang
  entry: skillvet check
  pass_filenames: false
  always_run: true
