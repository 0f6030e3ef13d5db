- id: triggers-validate
  name: triggers validate
  description: Check spells, features, encounters and settings.
  entry: triggers validate
  language: python
  files: '(^|/)((spells|features|encounters|scenarios)/.*\.json|combat\.json)$'
  require_serial: true
