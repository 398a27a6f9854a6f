include_directories(.)

# Says that an example is left out, or stops if every example is required.
function(thigmo_skip_example name library)
  if(NOT "$ENV{THIGMO_REQUIRE_ENGINES}" STREQUAL "")
    message(FATAL_ERROR "thigmo: the ${name} example needs ${library}, which was not found")
  endif()
  message(STATUS "thigmo: skipping the ${name} example, because ${library} was not found")
endfunction()

# The playgrounds show the fields' comments and these minds as the headers have them.
set(minds DroneMind GuardMind TacticalMind HunterMind GuideMind Commuter Show Zombie)
list(JOIN minds "," minds)
set(excerpts ${CMAKE_CURRENT_BINARY_DIR}/excerpt_text.cpp)
file(GLOB_RECURSE quoted_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp scenes/*.hpp)
add_custom_command(OUTPUT ${excerpts} DEPENDS scenes/excerpts.cmake ${quoted_headers} VERBATIM
  COMMAND ${CMAKE_COMMAND} -D root=${PROJECT_SOURCE_DIR} -D minds=${minds} -D output=${excerpts}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/scenes/excerpts.cmake)

# Each scene is compiled once, for its SVG demo and the playgrounds.
add_library(demo_painter STATIC scenes/painter.cpp scenes/legend.cpp scenes/walls.cpp
  scenes/config_fields.cpp scenes/excerpts.cpp ${excerpts})
target_link_libraries(demo_painter PUBLIC thigmo_kit)
add_library(demo_drones STATIC scenes/cave.cpp scenes/cave_map.cpp)
add_library(demo_stealth STATIC scenes/stealth.cpp)
add_library(demo_arena STATIC scenes/arena.cpp)
add_library(demo_crowds STATIC scenes/plaza.cpp)
add_library(demo_gallery STATIC scenes/gallery.cpp)
add_library(demo_horde STATIC scenes/town.cpp)
add_library(demo_siege STATIC scenes/siege.cpp)
add_library(demo_scenes INTERFACE)
foreach(scene drones stealth arena crowds gallery horde siege)
  target_link_libraries(demo_${scene} PUBLIC demo_painter)
  target_link_libraries(demo_scenes INTERFACE demo_${scene})
endforeach()

add_subdirectory(web)
if(EMSCRIPTEN)
  return()
endif()

add_library(demo_svg STATIC svg/demo.cpp svg/film.cpp)
target_link_libraries(demo_svg PUBLIC thigmo_kit)
target_compile_definitions(demo_svg PRIVATE THIGMO_PICTURES_DIR="${PROJECT_BINARY_DIR}/pictures")
foreach(scene drones stealth arena crowds gallery horde)
  thigmo_program(example_${scene} svg/${scene}.cpp)
  target_link_libraries(example_${scene} PRIVATE demo_${scene} demo_svg)
  add_test(NAME example/${scene} COMMAND example_${scene})
endforeach()

foreach(group forms shapes errors)
  add_test(NAME example/wall_file_${group} COMMAND ${CMAKE_COMMAND} -D group=${group}
    -D program=$<TARGET_FILE:example_drones> -D folder=${CMAKE_CURRENT_BINARY_DIR}/wall_files/${group}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/svg/test_wall_files.cmake)
endforeach()

find_package(doctest CONFIG QUIET)
if(TARGET doctest::doctest)
  file(GLOB scene_tests CONFIGURE_DEPENDS scenes/test/*.cpp)
  thigmo_program(example_scene_tests ${scene_tests})
  # The headers take most of the time, so they are read once.
  set_target_properties(example_scene_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(example_scene_tests PRIVATE demo_scenes doctest::doctest)
  # .ci/web runs the long ones.
  add_test(NAME example/scenes COMMAND example_scene_tests --test-suite-exclude=long)
else()
  thigmo_skip_example(scene_tests doctest)
endif()

# thigmo_short_example(<name> <library>...): it sees only the library, so that it can be copied out.
function(thigmo_short_example name)
  add_executable(example_${name} short/${name}.cpp)
  set_target_properties(example_${name} PROPERTIES INCLUDE_DIRECTORIES "")
  target_link_libraries(example_${name} PRIVATE thigmo_strict ${ARGN})
  add_test(NAME example/${name} COMMAND example_${name})
endfunction()

foreach(name dog sentry orders camera policy wolves escort)
  thigmo_short_example(${name})
endforeach()

find_package(TBB CONFIG QUIET)
if(TBB_FOUND)
  thigmo_short_example(crowd TBB::tbb)
else()
  thigmo_skip_example(crowd oneTBB)
endif()

find_package(nlohmann_json CONFIG QUIET)
if(nlohmann_json_FOUND)
  thigmo_short_example(json nlohmann_json::nlohmann_json)
else()
  thigmo_skip_example(json nlohmann-json)
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(playground_libraries QUIET IMPORTED_TARGET imgui sdl2)
endif()
if(playground_libraries_FOUND)
  # It needs a display, so playground/drive tests it instead of ctest.
  thigmo_program(example_playground playground/main.cpp)
  target_link_libraries(example_playground PRIVATE demo_scenes PkgConfig::playground_libraries
    ${CMAKE_DL_LIBS})
else()
  thigmo_skip_example(playground "SDL2 or Dear ImGui")
endif()

add_subdirectory(engines)
