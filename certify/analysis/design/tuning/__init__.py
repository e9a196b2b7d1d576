"""Finds the value of an option, or the pay tables, that give a house edge."""
