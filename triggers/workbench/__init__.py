"""The workbench: a page on which to write a spell and watch it work. It is a client of the public API."""
