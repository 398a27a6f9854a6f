#pragma once

#include <array>
#include <cstdio>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

// Just enough to write JSON. Each function returns the text of one value.
namespace web::json {

inline std::string text(std::string_view plain) {
  std::string quoted = "\"";
  for (const char letter : plain) {
    if (letter == '"' || letter == '\\' || letter == '\n') quoted += '\\';
    quoted += letter == '\n' ? 'n' : letter;
  }
  return quoted + '"';
}

inline std::string flag(bool value) { return value ? "true" : "false"; }

inline std::string number(auto value) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.9g", static_cast<double>(value));
  return digits.data();
}

inline std::string array(const auto& items, const auto& value_of) {
  std::string all;
  for (const auto& item : items) all.append(all.empty() ? "" : ",").append(value_of(item));
  return '[' + all + ']';
}

inline std::string object(std::initializer_list<std::pair<const char*, std::string>> members) {
  std::string all;
  for (const auto& [name, value] : members)
    all.append(all.empty() ? "" : ",").append(text(name)).append(":").append(value);
  return '{' + all + '}';
}

}  // namespace web::json
