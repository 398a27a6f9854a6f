#pragma once

#include <span>
#include <string>
#include <string_view>
#include <typeinfo>

// Text that the build cuts out of the headers, so that the playgrounds keep no copy of it.
namespace demo {

struct MemberComment {
  const char* member;   ///< With its structs, but no namespace: `DroneTypes::Config::radius`.
  const char* comment;  ///< Without the range at its end.
};

struct MindSource {
  const char* name;  ///< Of its struct.
  const char* file;
  const char* code;
};

std::span<const MemberComment> member_comments();
std::span<const MindSource> mind_sources();

/// Empty if the member has none.
std::string_view comment_on(const std::type_info& owner, const char* member);
/// The unit that a comment begins with, such as `m/s`; empty if there is none.
std::string_view unit_in(std::string_view comment);
/// Throws `std::out_of_range` for a mind that CMakeLists.txt does not list.
const MindSource& mind_named(std::string_view name);

}  // namespace demo
