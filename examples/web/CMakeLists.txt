# Any compiler takes the entry points, so that every build checks them.
add_library(web_entry OBJECT entry.cpp)
target_link_libraries(web_entry PUBLIC demo_scenes)
if(NOT EMSCRIPTEN)
  return()
endif()

target_compile_options(thigmo_kit INTERFACE
  "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/old_libcxx.hpp")
target_link_options(thigmo_kit INTERFACE -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=5MB)

set(site ${PROJECT_BINARY_DIR}/site)
add_executable(web_scenes $<TARGET_OBJECTS:web_entry>)
target_link_libraries(web_scenes PRIVATE demo_scenes)
set_target_properties(web_scenes PROPERTIES OUTPUT_NAME scenes RUNTIME_OUTPUT_DIRECTORY ${site})
target_link_options(web_scenes PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
  -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=UTF8ToString,HEAPF32)

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
add_custom_target(web_site COMMAND ${CMAKE_COMMAND} -E copy_if_different ${page} ${site})
add_dependencies(web_site web_scenes)

thigmo_program(web_scene_hash EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/builds/scene_hash.cpp)
target_link_options(web_scene_hash PRIVATE -sSINGLE_FILE -sEXIT_RUNTIME)
