#!/usr/bin/env bash
# Sets up a class server in a folder, then runs a lesson on it through a real JupyterHub on loopback:
# first as two unprivileged users at once, then on 30 kernels at once.
#
# Run it as root on a machine that can spare two temporary users:  tests/hub/prove.sh /opt/nimlab-class
# It needs npm, and a system Python 3.11 or later with venv. The folder stays, for a quicker second run.
set -euo pipefail
prefix=${1:?name a folder that other users can reach, such as /opt/nimlab-class}
checkout=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$prefix/rust"

# The administrator's part, as docs/teaching.md gives it, with a copy of root's own toolchain.
[ -e "$prefix/rust/bin" ] || cp -r "$(rustc --print sysroot)"/{bin,lib} "$prefix/rust/"
chmod -R a+rX "$prefix"
# Root's rustup would lead the set-up to root's toolchain.
export PATH="$prefix/rust/bin:$prefix/bin:/usr/bin:/usr/sbin:$(dirname "$(command -v npm)")" NIMLAB_HOME="$prefix/home" JUPYTER_DATA_DIR="$prefix/jupyter"
cargo install --quiet --locked --force --path "$checkout" --root "$prefix" --target-dir "$prefix/build"
nimlab setup --shared
python3 -m venv "$prefix/hub"
"$prefix/hub/bin/pip" install --quiet jupyterhub==6.1.1 jupyterlab==4.7.0 psutil websocket-client
npm install --silent --prefix "$prefix/proxy" configurable-http-proxy@5

students=()
trap 'for student in "${students[@]}"; do userdel --remove "$student" 2>/dev/null; done' EXIT
for student in nimlab-student-1 nimlab-student-2; do
  useradd --create-home "$student"
  students+=("$student")
  runuser -u "$student" -- env -i NIMLAB_HOME="$NIMLAB_HOME" "$prefix/bin/nimlab" course "/home/$student/course"
done
PATH="$prefix/hub/bin:$prefix/proxy/node_modules/.bin:$PATH" "$prefix/hub/bin/python" "$checkout/tests/hub/class_day.py" "$prefix" "${students[@]}"
