"""Stage 1: YAML in, an immutable `RuleSet` or a diagnostic out."""
