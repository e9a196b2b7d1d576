"""Pay tables as things to list, change, export and read back."""
