#pragma once

#include <array>
#include <charconv>
#include <scenes/tuning.hpp>
#include <string>

namespace playground {

inline std::string cpp_literal(const demo::Field& field) {
  using Kind = demo::Field::Kind;
  if (field.kind == Kind::flag) return field.value != 0 ? "true" : "false";
  if (field.kind == Kind::choice)
    return std::string("thigmo::") + field.choices.at(static_cast<std::size_t>(field.value));
  // The fewest digits that give the same float back.
  std::array<char, 64> digits{};
  std::to_chars(digits.data(), &digits.back(), static_cast<float>(field.value),
                std::chars_format::fixed);
  const std::string number = digits.data();
  return number.find('.') == std::string::npos ? number : number + 'F';
}

/// Statements that make this config from the library's default.
inline std::string as_cpp(const demo::Tuning& tuning) {
  const std::string type = tuning.agent_type();
  std::string text = type + "::Config config;\n";
  for (const demo::Field& field : tuning.fields()) {
    if (field.value != field.usual)
      text += "config." + field.name + " = " + cpp_literal(field) + ";\n";
  }
  return text + "const " + type + " agent{config};\n";
}

}  // namespace playground
