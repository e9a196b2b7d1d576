"""The Python API, which `certify` exports. Each command is one call here."""
