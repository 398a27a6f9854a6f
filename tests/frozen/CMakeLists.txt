# What games wrote against each release. Nothing in a release's folder is ever edited, which
# `.ci/lint` checks against its SHA256SUMS. They are built unoptimised, since that is quicker.
if(NOT MSVC)
  add_compile_options(-O0)
endif()
include_directories(BEFORE 1.0)

thigmo_test(frozen 1.0/usage.cpp)
set_source_files_properties(1.0/usage.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

add_library(frozen_manual OBJECT 1.0/manual.cpp)
target_link_libraries(frozen_manual PRIVATE thigmo_kit)
if(thigmo_box2d_version STREQUAL "2.4" AND TARGET thigmo_bullet AND TARGET thigmo_detour)
  target_sources(frozen_manual PRIVATE 1.0/engines.cpp)
  target_link_libraries(frozen_manual PRIVATE thigmo_box2d thigmo_bullet thigmo_detour)
endif()

# frozen_program(<name> <library>...)
function(frozen_program name)
  thigmo_program(frozen_${name} 1.0/short/${name}.cpp)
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
