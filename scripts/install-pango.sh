#!/bin/sh
# WeasyPrint needs Pango to write a PDF. Installs it where possible; otherwise prints the line to run and fails.
set -eu
cd "$(dirname "$0")/.."

debian="libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
has_pango() { .venv/bin/python -c 'import weasyprint' >/dev/null 2>&1; }

if has_pango; then
    # Without HarfBuzz's subsetter a PDF takes two seconds longer. One try is enough.
    if [ ! -e .venv/subsetter ] && ! .venv/bin/python -c 'import ctypes; ctypes.CDLL("libharfbuzz-subset.so.0")' 2>/dev/null; then
        touch .venv/subsetter
        scripts/install-packages.sh libharfbuzz-subset0 || true
    fi
    exit 0
fi

if command -v apt-get >/dev/null; then
    line="sudo apt-get update && sudo apt-get install $debian"
    # shellcheck disable=SC2086
    scripts/install-packages.sh $debian || true
elif command -v dnf >/dev/null; then
    line="sudo dnf install pango"
elif command -v pacman >/dev/null; then
    line="sudo pacman -S pango"
elif command -v apk >/dev/null; then
    line="sudo apk add pango"
elif command -v brew >/dev/null; then
    line="brew install pango && export DYLD_FALLBACK_LIBRARY_PATH=$(brew --prefix)/lib"
    brew install pango || true
else
    line="brew install pango    # or the package named pango in your package manager"
fi

if has_pango; then exit 0; fi
printf 'PDF output needs the Pango library, which could not be installed. Run:\n\n    %s\n\n' "$line" >&2
exit 1
