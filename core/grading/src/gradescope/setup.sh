#!/usr/bin/env bash
# Gradescope runs this once, to make the image in which each submission is marked.
set -euo pipefail
cd /autograder/source
chmod +x forcelab

apt-get update
apt-get install -y --no-install-recommends ca-certificates curl gcc libc6-dev python3 python3-numpy
curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal

# Marking the starter builds the SDK, so that no student has to wait for that.
export PATH="$HOME/.cargo/bin:$PATH" FORCELAB_CACHE=/autograder/cache
./forcelab new /tmp/starter --assignment assignment.ron
./forcelab grade assignment.ron /tmp/starter
