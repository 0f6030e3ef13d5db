- id: triggers-validate
  name: triggers validate
  description: Check the whole pack of spells, features, encounters and settings, as CI does.
  entry: triggers validate --or-here
  language: python
  # Files mean something only together, and a deleted one can break the rest.
  pass_filenames: false
  always_run: true
