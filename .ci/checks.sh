# shellcheck shell=bash
# Runs named checks side by side, and shows the output of those that fail.

# shellcheck source=cmake/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cmake/setup.sh"
cd "$root" || exit
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT

# shellcheck disable=SC2034 # for the scripts that source this
strict=(-std=c++20 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror "-I$root/include")

# check <name> <command>...: the command runs under `set -e`, with an empty folder in `work`.
check() {
  local name=$1 work
  shift
  work=$(mktemp -d -p "$scratch")
  while (($(jobs -rp | wc -l) >= jobs)); do wait -n || true; done
  {
    set +e
    SECONDS=0
    (set -e; "$@") >"$work.log" 2>&1
    # shellcheck disable=SC2181 # `if` would switch `set -e` off in the command
    if (($? == 0)); then
      echo "ok      $name ($SECONDS s)"
    else
      echo "FAILED  $name" | tee -a "$scratch/failures"
      head -n 60 "$work.log"
    fi
  } &
}

# Waits for every check, and fails if one did.
conclude() {
  wait
  [[ ! -e $scratch/failures ]] || fail "some checks failed:"$'\n'"$(<"$scratch/failures")"
}
