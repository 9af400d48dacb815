#!/usr/bin/env bash
# Writes this machine's npm tarballs, wheel and archive into a folder, with their checksums.
# It needs Rust, Node.js and Python 3.10 or later, and installs maturin under target/.
# Usage: scripts/package.sh DIR
set -euo pipefail
if (($# != 1)) || [[ $1 == -* ]]; then
  echo "usage: scripts/package.sh DIR" >&2
  exit 2
fi
python3 "$(dirname "$0")/../packaging/pack.py" "$1"
