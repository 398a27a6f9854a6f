# Finds the optional engines. Each one found becomes a target: thigmo_box2d, thigmo_bullet,
# thigmo_jolt or thigmo_detour.

function(thigmo_skip_engine name)
  if(NOT "$ENV{THIGMO_REQUIRE_ENGINES}" STREQUAL "")
    message(SEND_ERROR "thigmo: ${name} was not found, and THIGMO_REQUIRE_ENGINES is set")
  else()
    message(STATUS "thigmo: skipping the ${name} tests: not found")
  endif()
endfunction()

# thigmo_engine(<target> <name> <header> LIBRARIES <name>... [FOLDER <below include>] [HINTS <prefix>...])
function(thigmo_engine target name header)
  cmake_parse_arguments(PARSE_ARGV 3 engine "" FOLDER "LIBRARIES;HINTS")
  find_path(${target}_include ${header} HINTS ${engine_HINTS}
    PATH_SUFFIXES include include/${engine_FOLDER} ${engine_FOLDER})
  set(libraries)
  foreach(library IN LISTS engine_LIBRARIES)
    find_library(${target}_${library} ${library} HINTS ${engine_HINTS} PATH_SUFFIXES lib)
    list(APPEND libraries ${${target}_${library}})
  endforeach()
  if("${${target}_include};${libraries}" MATCHES "-NOTFOUND")
    thigmo_skip_engine(${name})
    return()
  endif()
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE ${${target}_include})
  target_link_libraries(${target} INTERFACE ${libraries})
endfunction()

# Both versions of Box2D have the same package, target and header names, so a build has one of them.
find_package(box2d CONFIG QUIET)
if(box2d_FOUND AND box2d_VERSION MATCHES "^(2\\.4|3\\.1)")
  set(thigmo_box2d_version ${CMAKE_MATCH_1})
  add_library(thigmo_box2d INTERFACE)
  target_link_libraries(thigmo_box2d INTERFACE box2d::box2d)
endif()
if(NOT thigmo_box2d_version STREQUAL "2.4")
  thigmo_skip_engine("Box2D 2.4")
endif()
if(NOT thigmo_box2d_version STREQUAL "3.1")
  message(STATUS "thigmo: skipping the Box2D 3.1 tests: not found")
endif()

thigmo_engine(thigmo_bullet Bullet btBulletDynamicsCommon.h FOLDER bullet
  LIBRARIES BulletDynamics BulletCollision LinearMath)

thigmo_engine(thigmo_detour Detour DetourNavMeshQuery.h FOLDER recastnavigation
  LIBRARIES DetourCrowd Detour Recast)

thigmo_engine(thigmo_jolt Jolt Jolt/Jolt.h LIBRARIES Jolt
  HINTS ${PROJECT_BINARY_DIR}/../jolt-5.5.0 ${PROJECT_BINARY_DIR}/jolt-5.5.0)
if(TARGET thigmo_jolt)
  # The settings of conda-forge's build, whose own CMake target fails to link under Release.
  # It has no RTTI, which UBSan's vptr check needs.
  target_compile_definitions(thigmo_jolt INTERFACE
    JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM JPH_NO_DEBUG)
  target_compile_options(thigmo_jolt INTERFACE
    -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -fno-sanitize=vptr)
endif()
