#!/usr/bin/env bash
# Sets up a second home under cargo's new folder layout and under settings that users really have,
# and runs the kernel's tests and a lesson there. It borrows evcxr from the first home.
#
# Name a toolchain's folder to use that Rust as on a machine with no rustup:
#   tests/other_rust.sh "$(rustc +nightly --print sysroot)"
set -euo pipefail
cd "$(dirname "$0")/.."
tests=$(cargo test --no-run --test command 2>&1 | sed -n 's/.*Executable.*(\(.*\))/\1/p')
nimlab=$(dirname "$tests")/../nimlab
first_home=$({ "$nimlab" doctor || true; } | sed -n 's/^The set-up lives in \(.*\)\.$/\1/p')
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir -p "$work/home" "$work/cargo"
cp -r "$first_home/nimlab-evcxr" "$work/home/"
own_cargo=${CARGO_HOME:-$HOME/.cargo}
ln -s "$own_cargo/registry" "$work/cargo/"
[ ! -e "$own_cargo/config.toml" ] || cp "$own_cargo/config.toml" "$work/cargo/own.toml"
cat >"$work/cargo/config.toml" <<SETTINGS
include = [{ path = "own.toml", optional = true }]
build.target = "wasm32-unknown-unknown"
build.target-dir = "$work/elsewhere"
build.build-dir = "$work/further"
build.rustflags = ["-Ctarget-feature=+crt-static"]
build.rustc-wrapper = "no-such-cache"
profile.release = { panic = "abort", lto = true, strip = true }
profile.dev.panic = "abort"
term = { color = "always", quiet = true }
SETTINGS

if [ $# -gt 0 ]; then
  PATH=$1/bin:$(dirname "$(python3 -c 'import sys; print(sys.executable)')"):/usr/local/bin:/usr/bin:/bin
fi
export NIMLAB_HOME=$work/home JUPYTER_DATA_DIR=$work/jupyter CARGO_HOME=$work/cargo
export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT=true
"$nimlab" setup
"$nimlab" doctor
"$nimlab" run --check notebooks/05-addition-table.ipynb
"$tests" kernel::games_persist kernel::completion kernel::slips::slips_with_types
