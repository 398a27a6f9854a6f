#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <thigmo/core/validate.hpp>
#include <vector>

namespace demo {

/// One number of a config, as an editor needs to know it.
struct Field {
  enum class Kind : std::uint8_t { real, whole, flag, choice };

  std::string name;
  Kind kind = Kind::real;
  thigmo::Range range;
  double value = 0;
  double usual = 0;                  ///< In a config made with `{}`.
  std::vector<const char*> choices;  ///< An enum's values, spelled as in C++.
};

/// An agent's config, with its type hidden.
class Tuning {
 public:
  virtual ~Tuning() = default;
  /// Such as `thigmo::Drone2D`.
  [[nodiscard]] virtual const char* agent_type() const = 0;
  [[nodiscard]] virtual std::vector<Field> fields() const = 0;
  /// Leaves the config as it was if the result would not be valid.
  virtual std::optional<thigmo::FieldError> set(const std::string& name, double value) = 0;
  /// Goes back to the scene's own config.
  virtual void reset() = 0;
};

}  // namespace demo
