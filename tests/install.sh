#!/usr/bin/env bash
# Installs nimlab from a package and from a git URL, deletes the sources, and runs a lesson with each.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cargo package --quiet --no-verify --allow-dirty --manifest-path "$checkout/Cargo.toml" --target-dir packaged
tar -xzf packaged/package/nimlab-*.crate
git clone --quiet "$checkout" clone
export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false
install=(cargo install --quiet --locked --debug --target-dir "$checkout/target/installed")
"${install[@]}" --root from-package --path nimlab-*/
"${install[@]}" --root from-git --git "file://$work/clone" nimlab
rm -rf packaged nimlab-* clone

for installation in from-package from-git; do
  JUPYTER_DATA_DIR=$work/jupyter $installation/bin/nimlab course "course $installation"
  $installation/bin/nimlab run --check "course $installation/05-addition-table.ipynb"
done
