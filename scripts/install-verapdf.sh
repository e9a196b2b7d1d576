#!/bin/sh
# veraPDF checks that reports are PDF/A. Installs it from conda-forge into .venv, where the slow tests find it.
set -eu
cd "$(dirname "$0")/.."

place=.venv/verapdf
if [ -n "${VERAPDF:-}" ] || command -v verapdf >/dev/null || [ -x "$place/bin/verapdf" ]; then exit 0; fi

if ! command -v micromamba >/dev/null; then
    echo "Neither veraPDF nor micromamba is installed, so the PDF/A tests will be skipped."
elif ! micromamba create --yes --quiet --prefix "$PWD/$place" --override-channels --channel conda-forge verapdf; then
    echo "veraPDF could not be installed, so the PDF/A tests will be skipped."
fi
