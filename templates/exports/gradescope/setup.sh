#!/usr/bin/env bash
# The image's own Python may be too old for exgen, so uv provides the one that made this autograder.
set -euo pipefail
cd "$(dirname "$0")"

if ! python3 -m pip --version >/dev/null 2>&1; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip
fi
python3 -m pip install --quiet --target tools uv
export UV_PYTHON_INSTALL_DIR="$PWD/python"
tools/bin/uv venv --python {{ python }} venv
tools/bin/uv pip install --python venv --compile-bytecode --requirement requirements.txt
venv/bin/python -c "import exgen.lms.exports.autograder"
