# shellcheck shell=bash
# Source this after cmake/setup.sh.

# Debian's Emscripten and ESLint keep their modules here, where only Debian's own Node.js looks.
export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs

# configure_web <folder name> [cmake arguments]: as `configure`, but for WebAssembly.
configure_web() {
  local tools=() glm=() headers=${builds:?source cmake/setup.sh first}/web-glm
  has em++ || tools+=(emscripten)
  has python3 || tools+=(python3)
  set_up ${tools[@]+"${tools[@]}"}
  has em++ || fail "install Emscripten, then run this again"
  # A cross compiler must see GLM without the rest of the system's headers.
  if [[ -d /usr/include/glm ]]; then
    mkdir -p "$headers"
    ln -sfn /usr/include/glm "$headers/glm"
    glm=(-DFETCHCONTENT_SOURCE_DIR_GLM="$headers")
  fi
  THIGMO_REQUIRE_ENGINES='' configure "$@" -DTHIGMO_BUILD_EXAMPLES=ON ${glm[@]+"${glm[@]}"} \
    -DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
    2> >(grep -v '^thigmo: skipping' >&2)
}
