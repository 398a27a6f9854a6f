# `.ci/builds` builds these in many more ways.
thigmo_program(scene_hash scene_hash.cpp)
thigmo_program(errands errands.cpp errands_3d.cpp)
foreach(name scene_hash errands)
  add_test(NAME builds/${name} COMMAND ${name})
  set_tests_properties(builds/${name} PROPERTIES LABELS builds)
endforeach()
