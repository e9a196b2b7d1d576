"""What will a table of this game do? Sessions, matches, field trials and effects of removal."""
