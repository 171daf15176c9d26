- id: thoughtlint
  name: thoughtlint
  description: Check written reasoning against its protocol.
  entry: thoughtlint check --force-exclude
  language: python
  # A config may declare a file of any name, so all are passed, but for one that would be taken for a flag.
  exclude: '^-[a-z-]*$'
  # One process gives one summary, and one process writes a baseline.
  require_serial: true
