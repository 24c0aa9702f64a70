#!/usr/bin/env bash
# Runs the notebooks, and fails if any cell does.
#
#   notebooks/run.sh [--write] [NOTEBOOK...]
#
# --write stores the new outputs in the notebooks. The kernel and nbconvert are
# installed into $CGT_NOTEBOOK_TOOLS, which needs Go and micromamba.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
tools=${CGT_NOTEBOOK_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/cgt/notebooks}
mkdir -p "$tools"
tools=$(cd "$tools" && pwd)

# With a home of its own, micromamba leaves nothing in the user's.
install_nbconvert() {
	[ -e "$tools/python/installed" ] && return
	HOME=$tools/mamba XDG_CACHE_HOME=$tools/mamba micromamba create --yes --quiet --no-pyc \
		--root-prefix "$tools/mamba" --prefix "$tools/python" \
		--override-channels --channel conda-forge 'nbconvert-core=7'
	rm -rf "$tools/mamba"
	touch "$tools/python/installed"
}

command -v micromamba >/dev/null || [ -e "$tools/python/installed" ] || {
	echo "$0: micromamba is needed to install nbconvert, and is not on the PATH" >&2
	exit 1
}
install_nbconvert &
GOWORK=off go -C "$here" build -buildvcs=false -ldflags=-w -o "$tools/bin/" tool
wait $!

mkdir -p "$tools/jupyter/kernels/gonb"
cat >"$tools/jupyter/kernels/gonb/kernel.json" <<'JSON'
{
 "argv": ["gonb", "--kernel", "{connection_file}", "--raw_error",
  "--logtostderr=false", "--log_file=/dev/null", "--stderrthreshold=FATAL"],
 "display_name": "Go (gonb)",
 "language": "go",
 "interrupt_mode": "message"
}
JSON

# goimports keeps a cache too. Go's own stays where it is.
GOCACHE=$(go env GOCACHE)
export GOCACHE XDG_CACHE_HOME=$tools
export PATH=$tools/bin:$PATH JUPYTER_PATH=$tools/jupyter JUPYTER_DATA_DIR=$tools/jupyter JUPYTER_CONFIG_DIR=$tools/jupyter
exec "$tools/python/bin/python" -I "$here/execute.py" "$@"
