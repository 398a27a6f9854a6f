# Cuts the mind of each scene out of its source file, and writes them all as JSON.
#   cmake -D root=<repository> -D output=<file> -P minds.cmake
set(json "{}")

# Takes the struct, with the comment and the template line above it.
function(add_mind scene file name)
  file(READ ${root}/${file} source)
  string(REGEX MATCH "\n([^ \n][^\n]*\n)*struct ${name} [^\n]*{\n( [^\n]*\n|\n)*};" code "${source}")
  if(NOT code)
    message(FATAL_ERROR "thigmo: ${file} has no struct ${name} for the ${scene} scene to show")
  endif()
  string(STRIP "${code}" code)
  string(REGEX REPLACE "[\\\"]" "\\\\\\0" code "${code}")
  string(REPLACE "\n" "\\n" code "${code}")
  string(JSON json SET "${json}" ${scene} "{\"file\": \"${file}\", \"code\": \"${code}\"}")
  set(json "${json}" PARENT_SCOPE)
endfunction()

add_mind(drones include/thigmo/agents/drone.hpp DroneMind)
add_mind(stealth include/thigmo/agents/guard/tactical_mind.hpp TacticalMind)
add_mind(arena include/thigmo/agents/hunter_drone.hpp HunterMind)
add_mind(crowds examples/scenes/commuter.hpp Commuter)
add_mind(gallery examples/scenes/gallery_show.hpp Config)
file(WRITE ${output} "${json}\n")
