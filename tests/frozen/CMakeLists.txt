# What games wrote against each release. Nothing in a release's folder is ever edited, which
# `.ci/lint` checks against its SHA256SUMS. They are built unoptimised, since that is quicker.
if(NOT MSVC)
  add_compile_options(-O0)
endif()

# A release has the `kit` of its day, which is found before today's.
function(frozen_in release target)
  target_include_directories(${target} BEFORE PRIVATE ${release})
endfunction()

thigmo_test(frozen 1.0/usage.cpp)
frozen_in(1.0 test_frozen)
set_source_files_properties(1.0/usage.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

add_library(frozen_manual OBJECT 1.0/manual.cpp)
frozen_in(1.0 frozen_manual)
target_link_libraries(frozen_manual PRIVATE thigmo_kit)
if(thigmo_box2d_version STREQUAL "2.4" AND TARGET thigmo_bullet AND TARGET thigmo_detour)
  target_sources(frozen_manual PRIVATE 1.0/engines.cpp)
  target_link_libraries(frozen_manual PRIVATE thigmo_box2d thigmo_bullet thigmo_detour)
endif()

# frozen_program(<name> <library>...)
function(frozen_program name)
  thigmo_program(frozen_${name} 1.0/short/${name}.cpp)
  frozen_in(1.0 frozen_${name})
  target_link_libraries(frozen_${name} PRIVATE ${ARGN})
  add_test(NAME frozen/${name} COMMAND frozen_${name})
  set_tests_properties(frozen/${name} PROPERTIES LABELS frozen)
endfunction()

frozen_program(readme)
frozen_program(camera)
frozen_program(policy)
frozen_program(json nlohmann_json::nlohmann_json)
find_package(TBB CONFIG QUIET)
if(TBB_FOUND)
  frozen_program(crowd TBB::tbb)
endif()

add_library(frozen_manual_1_1 OBJECT 1.1/manual.cpp)
target_link_libraries(frozen_manual_1_1 PRIVATE thigmo_kit)
if(TARGET thigmo_bullet)
  target_sources(frozen_manual_1_1 PRIVATE 1.1/engines.cpp)
  target_link_libraries(frozen_manual_1_1 PRIVATE thigmo_bullet)
endif()

thigmo_program(frozen_1_1 1.1/short.cpp)
frozen_in(1.1 frozen_1_1)
thigmo_program(frozen_first_game 1.1/first_game.cpp)
add_test(NAME frozen/1.1 COMMAND frozen_1_1)
add_test(NAME frozen/first_game COMMAND frozen_first_game)
set_tests_properties(frozen/1.1 frozen/first_game PROPERTIES LABELS frozen)

# Every public name of 1.1. Most of the time goes to what its sources share, so they are built as one.
file(GLOB api_sources 1.1-api/*.cpp)
thigmo_program(frozen_api_1_1 ${api_sources})
add_test(NAME frozen/1.1-api COMMAND frozen_api_1_1)
set_tests_properties(frozen/1.1-api PROPERTIES LABELS frozen)
set(api_targets frozen_api_1_1)

foreach(engine box2d bullet jolt detour)
  if(NOT TARGET thigmo_${engine} OR (engine STREQUAL "box2d" AND NOT thigmo_box2d_version STREQUAL "2.4"))
    continue()
  endif()
  if(NOT TARGET frozen_engines_1_1)
    add_library(frozen_engines_1_1 OBJECT)
    list(APPEND api_targets frozen_engines_1_1)
  endif()
  target_sources(frozen_engines_1_1 PRIVATE 1.1-api/engines/${engine}.cpp)
  target_link_libraries(frozen_engines_1_1 PRIVATE thigmo_kit thigmo_${engine})
endforeach()
set_target_properties(${api_targets} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  COMPILE_DEFINITIONS THIGMO_NO_FORCED_INLINING)

add_library(frozen_manual_1_2 OBJECT 1.2/manual.cpp)
target_link_libraries(frozen_manual_1_2 PRIVATE thigmo_kit)
target_compile_definitions(frozen_manual_1_2 PRIVATE THIGMO_NO_FORCED_INLINING)
if(TARGET thigmo_bullet)
  target_sources(frozen_manual_1_2 PRIVATE 1.2/engines.cpp)
  target_link_libraries(frozen_manual_1_2 PRIVATE thigmo_bullet)
endif()

foreach(name readme first_game)
  thigmo_program(frozen_${name}_1_2 1.2/${name}.cpp)
  target_compile_definitions(frozen_${name}_1_2 PRIVATE THIGMO_NO_FORCED_INLINING)
  add_test(NAME frozen/1.2-${name} COMMAND frozen_${name}_1_2)
  set_tests_properties(frozen/1.2-${name} PROPERTIES LABELS frozen)
endforeach()

# Every public name that 1.2 added.
file(GLOB api_sources 1.2-api/*.cpp)
thigmo_program(frozen_api_1_2 ${api_sources})
add_test(NAME frozen/1.2-api COMMAND frozen_api_1_2)
set_tests_properties(frozen/1.2-api PROPERTIES LABELS frozen)
set_target_properties(frozen_api_1_2 PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  COMPILE_DEFINITIONS THIGMO_NO_FORCED_INLINING)
