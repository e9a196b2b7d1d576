"""Reads CSV and XLSX files, as people save them, into cells that know their place."""
