# shellcheck shell=bash
# Source this after cmake/setup.sh.

# Installs Box2D, Bullet, Recast and Jolt where cmake/engines.cmake finds them. Fails if one of them
# could not be had, after trying the others.
install_engines() {
  local status=0 jolt=${builds:?source cmake/setup.sh first}/jolt-5.5.0
  if ! install_packages libbox2d-dev libbullet-dev librecast-dev; then
    say "could not install Debian's libbox2d-dev, libbullet-dev and librecast-dev"
    status=1
  fi
  [[ -e $jolt/lib/libJolt.so ]] && return "$status"
  if ! has micromamba; then
    say "could not install Jolt: it comes from conda-forge, and micromamba is missing"
    return 1
  fi
  say "installing with micromamba: Jolt 5.5.0 from conda-forge, into $jolt"
  # No dependencies: conda's C++ runtime would hide the system's.
  micromamba create --yes --quiet --no-deps --prefix "$jolt" --override-channels -c conda-forge \
    jolt-physics=5.5.0 >&2 && return "$status"
  say "could not install Jolt"
  return 1
}
