"""Games in which one hand may become several.

The states of play are laid out once, with no shoe. Cards are exchangeable, so the chance of a path depends only on
which cards it takes: a product of falling factorials. That lets one layout serve every shoe that a split leaves.
"""
