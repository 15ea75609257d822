#!/bin/sh
# Runs the Maven version in .mvn/maven-version: the installed Maven if it is that version. Any other fetches it once, by
# its coordinates, so your own mirrors and proxies apply.
set -eu

version=$(tr -d '[:space:]' <"$(dirname "$0")/.mvn/maven-version")
dists=${MAVEN_USER_HOME:-$HOME/.m2}/wrapper/propstore
home=$dists/apache-maven-$version

# Its library's name tells the version sooner than starting it would.
installed=$(command -v mvn || true)
if [ -n "$installed" ] && [ -f "$(dirname "$(readlink -f "$installed")")/../lib/maven-core-$version.jar" ]; then
    exec "$installed" "$@"
fi

if [ ! -d "$home" ]; then
    if [ -z "$installed" ]; then
        echo "mvnw: install any Maven 3 first: it is needed once, to fetch Maven $version" >&2
        exit 1
    fi
    echo "Fetching Maven $version into $home" >&2
    mkdir -p "$dists"
    draft=$(mktemp -d "$dists/fetching.XXXXXX")
    trap 'rm -rf "$draft"' EXIT
    (
        cd "$draft"
        mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy \
            "-Dartifact=org.apache.maven:apache-maven:$version:tar.gz:bin" "-DoutputDirectory=$draft" >&2
        tar -xzf "apache-maven-$version-bin.tar.gz"
    )
    # Another build may have finished first.
    [ -d "$home" ] || mv "$draft/apache-maven-$version" "$dists"
    rm -rf "$draft"
fi

exec "$home/bin/mvn" "$@"
