#!/usr/bin/env bash
# Builds release archives of this checkout, and their checksums.
#
#   scripts/release.sh [OS/ARCH...]
#
# With no argument it builds all six targets. The archives go to $DIST, or dist/.
set -euo pipefail

all=({linux,darwin,windows}/{amd64,arm64})
[ $# -gt 0 ] || set -- "${all[@]}"
for target; do
	if [[ " ${all[*]} " != *" $target "* ]]; then
		echo "$0: there is no target '$target'; choose from ${all[*]}" >&2
		exit 2
	fi
done

root=$(cd "$(dirname "$0")/.." && pwd)
dist=${DIST:-$root/dist}
mkdir -p "$dist"
dist=$(cd "$dist" && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$root"
version=$(git describe --tags --always --dirty)

# A static binary holds copies of its dependencies, so their licences go with it.
dependency_licences() {
	{
		echo "go $(go env GOROOT)"
		go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/cgt
	} | sort -u |
		while read -r module folder; do
			for file in "$folder"/{LICEN[CS]E,UNLICENSE,COPYING,NOTICE}*; do
				if [ -f "$file" ]; then
					printf '\n==== %s: %s\n\n' "$module" "${file##*/}"
					cat "$file"
				fi
			done
		done
}

for target; do
	export CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/}
	name=cgt-$version-$GOOS-$GOARCH
	mkdir -p "$stage/$name"
	go build -trimpath -buildvcs=true -ldflags='-s -w' -o "$stage/$name/" ./cmd/cgt
	cp LICENSE "$stage/$name/"
	dependency_licences >"$stage/$name/LICENSES-THIRD-PARTY"
	if [ "$GOOS" = windows ]; then
		archive=$name.zip
		(cd "$stage" && zip -qr "$archive" "$name")
	else
		archive=$name.tar.gz
		tar -czf "$stage/$archive" -C "$stage" "$name"
	fi
	mv "$stage/$archive" "$dist/"
	echo "$dist/$archive"
done

cd "$dist"
shopt -s nullglob
shasum -a 256 "cgt-$version"-{linux,darwin,windows}-* >SHA256SUMS
