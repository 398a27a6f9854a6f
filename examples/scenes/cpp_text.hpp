#pragma once

#include <array>
#include <cstdio>
#include <cstdlib>
#include <scenes/tuning.hpp>
#include <span>
#include <string>

// Spells a config as C++.
namespace demo {

/// The fewest decimals that give the same float back.
inline std::string decimal_text(double value) {
  std::array<char, 96> digits{};
  for (int decimals = 0; decimals < 54; ++decimals) {
    std::snprintf(digits.data(), digits.size(), "%.*f", decimals, value);
    if (std::strtof(digits.data(), nullptr) == static_cast<float>(value)) break;
  }
  return digits.data();
}

inline std::string cpp_literal(const Field& field) {
  using Kind = Field::Kind;
  if (field.kind == Kind::flag) return field.value != 0 ? "true" : "false";
  if (field.kind == Kind::choice)
    return std::string("thigmo::") + field.choices.at(static_cast<std::size_t>(field.value));
  const std::string number = decimal_text(field.value);
  if (number.find('.') != std::string::npos) return number + 'F';
  // A larger whole number may not fit a float, or any integer.
  return field.kind == Kind::real && number.size() > 7 ? number + ".0F" : number;
}

/// A statement for each field that is not at the library's default, with `owner` before its name.
inline std::string assignments(std::span<const Field> fields, const std::string& owner) {
  std::string text;
  for (const Field& field : fields) {
    if (field.value != field.usual) text += owner + field.name + " = " + cpp_literal(field) + ";\n";
  }
  return text;
}

}  // namespace demo
