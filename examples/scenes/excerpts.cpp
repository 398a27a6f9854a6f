#include <array>
#include <cctype>
#include <cstdlib>
#include <map>
#include <scenes/excerpts.hpp>
#include <stdexcept>
#include <typeindex>
#include <utility>
#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

namespace demo {
namespace {

std::string spelled_out(const std::type_info& type) {
#if __has_include(<cxxabi.h>)
  char* const letters = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
  std::string name = letters != nullptr ? letters : "";
  std::free(letters);
  return name;
#else
  return type.name();
#endif
}

/// Without template arguments or namespaces. Only a struct's name has a capital.
std::string short_name(const std::type_info& type) {
  std::string name;
  int depth = 0;
  for (const char letter : spelled_out(type)) {
    depth += letter == '<' ? 1 : 0;
    if (depth == 0 && (!name.empty() || std::isupper(letter) != 0)) name += letter;
    depth -= letter == '>' ? 1 : 0;
  }
  return name;
}

}  // namespace

std::string_view comment_on(const std::type_info& owner, const char* member) {
  static std::map<std::pair<std::type_index, std::string>, std::string_view> found;
  const auto [entry, is_new] = found.try_emplace({owner, member});
  if (!is_new) return entry->second;
  const std::string name = short_name(owner) + "::" + member;
  for (const MemberComment& one : member_comments()) {
    if (one.member == name) return entry->second = one.comment;
  }
  return {};
}

std::string_view unit_in(std::string_view comment) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  constexpr std::array<Spelling, 3> words = {
      {{"Metres", "m"}, {"Seconds", "s"}, {"Radians", "rad"}}};
  const std::string_view first = comment.substr(0, comment.find_first_of(" .,;:"));
  for (const auto& [word, unit] : words) {
    if (first == word) return unit;
    if (first.substr(0, first.find('/')) == unit) return first;
  }
  return {};
}

const MindSource& mind_named(std::string_view name) {
  for (const MindSource& mind : mind_sources()) {
    if (mind.name == name) return mind;
  }
  throw std::out_of_range("the build has not cut out the mind " + std::string(name));
}

}  // namespace demo
