"""The values of the rule language, and expressions compiled to closures over them."""
