# `.ci/builds` builds both of these in many ways.
thigmo_program(scene_hash scene_hash.cpp)
add_test(NAME builds/scene_hash COMMAND scene_hash)
set_tests_properties(builds/scene_hash PROPERTIES LABELS builds)

thigmo_program(errands EXCLUDE_FROM_ALL errands.cpp errands_3d.cpp)
