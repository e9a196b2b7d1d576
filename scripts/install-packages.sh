#!/bin/sh
# Installs Debian packages if that takes no password; fails otherwise.
set -eu

command -v apt-get >/dev/null || exit 1
as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else command -v sudo >/dev/null && sudo -n "$@"; fi
}
as_root true 2>/dev/null || exit 1

echo "Installing $*"
# One dead source fails the update, though the others may have all that is needed.
as_root apt-get update -qq || true
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
