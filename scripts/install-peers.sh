#!/bin/sh
# Installs the benchmark's peers into .venv, one at a time: a peer with no wheel for this machine costs only its rows.
set -eu
cd "$(dirname "$0")/.."

for peer in icepool stormpy; do
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --only-binary :all: \
        --constraint constraints.txt --constraint tests/benchmarks/requirements.txt "$peer" ||
        echo "$peer could not be installed, so the benchmark will skip it." >&2
done
