"""Converting monsters. Two sources give one `Record`, and one reader of prose, led by `phrases.json`, does the rest."""
