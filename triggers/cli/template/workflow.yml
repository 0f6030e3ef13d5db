name: content
on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # Set the repository variable TRIGGERS_SOURCE to where pip finds triggers:
      # a git URL with a tag (git+https://...@TAG), or the path of a wheel in this repository.
      - run: pip install "${TRIGGERS_SOURCE:?Set the repository variable TRIGGERS_SOURCE}"
        env:
          TRIGGERS_SOURCE: ${{ vars.TRIGGERS_SOURCE }}
      - run: triggers validate . --strict --format github
      - run: triggers test . --coverage
