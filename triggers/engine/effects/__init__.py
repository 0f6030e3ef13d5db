"""Which effects fire, on whom, and for how much. Nothing here changes anything, so previews ask the same code."""
