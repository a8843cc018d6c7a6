#!/usr/bin/env bash
# Installs the editors that the tests drive. Running it again does nothing.
set -euo pipefail

prefix="${STUMBLE_EDITORS:-$(cd "$(dirname "$0")/../.." && pwd)/.editors}"
packages=(code-server=4.114.0 nvim helix emacs=30.2)
programs=(code-server nvim hx emacs)
if ! command -v tmux >/dev/null; then
  packages+=(tmux)
  programs+=(tmux)
fi

missing=
for program in "${programs[@]}"; do
  [ -x "$prefix/bin/$program" ] || missing=yes
done
[ -n "$missing" ] || exit 0

if ! command -v micromamba >/dev/null; then
  echo "The editor tests need micromamba on the PATH. Install it, then run this again." >&2
  exit 1
fi
action=create
[ -d "$prefix/conda-meta" ] && action=install
micromamba "$action" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
  "${packages[@]}"
