- id: bindsmith-diff
  name: Check for breaking API changes
  description: Runs `bindsmith diff`. Give OLD and NEW as `args`.
  entry: bindsmith diff
  language: python
  pass_filenames: false
  # An included file may have any name, and may have been deleted.
  always_run: true
