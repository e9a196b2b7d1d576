#!/bin/sh
# Makes .venv from the pinned versions, or brings it up to date. Does nothing if it is.
set -eu
cd "$(dirname "$0")/.."

# The folder is part of the stamp because a venv that has been moved still points at the old one.
stamp="$(pwd -P) $(cat pyproject.toml constraints.txt | cksum)"
suits() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; }

if suits .venv/bin/python && [ "$(cat .venv/installed 2>/dev/null)" = "$stamp" ]; then exit 0; fi

find_python() {
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11 python}; do
        if suits "$python"; then return 0; fi
    done
    echo "certify needs Python 3.11 or later. Install it, or name it: make PYTHON=/path/to/python3.12 ..." >&2
    return 1
}

if ! { suits .venv/bin/python && .venv/bin/python -m pip --version >/dev/null 2>&1; }; then
    find_python
    # Debian ships venv's pip in a package of its own.
    if ! "$python" -c 'import ensurepip' 2>/dev/null; then
        package=$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')
        if ! scripts/install-packages.sh "$package"; then
            printf 'This Python cannot make a venv. Run:\n\n    sudo apt-get install %s\n\n' "$package" >&2
            exit 1
        fi
    fi
    "$python" -m venv --clear .venv
fi

echo "Installing the pinned packages into .venv"
.venv/bin/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
# Quicker than pip's own compiling, which also leaves out an editable install. Under PYTHONDONTWRITEBYTECODE nothing
# else would compile them. A package's odd file that does not compile is no matter.
.venv/bin/python -m compileall -qq -j 0 -x '/(tests?|testing)/' certify .venv/lib || true
echo "$stamp" >.venv/installed
