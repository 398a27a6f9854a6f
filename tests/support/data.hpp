#pragma once

#include <cstdlib>
#include <filesystem>

namespace test {

inline std::filesystem::path tests_folder() { return THIGMO_TESTS_DIR; }
inline std::filesystem::path levels_folder() { return tests_folder() / "reference/data/levels"; }

/// The recordings to replay: ours, unless `THIGMO_REFERENCE_DIR` names others.
inline std::filesystem::path reference_folder() {
  const char* const other = std::getenv("THIGMO_REFERENCE_DIR");
  return other != nullptr && *other != '\0' ? other : tests_folder() / "reference/data";
}

}  // namespace test
