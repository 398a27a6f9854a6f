#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <scenes/excerpts.hpp>
#include <string>
#include <string_view>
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
  double initial = 0;                ///< In the scene's own config.
  std::vector<const char*> choices;  ///< An enum's values, spelled as in C++.
  std::string_view comment;          ///< From its header.
  std::string_view unit;             ///< As its comment gives it, if it does.
  std::string group;  ///< The part of the config that holds it, such as `vision.cone`.
  std::string_view group_comment;
  int rank = 0;         ///< From 1 for the main fields, in the order to show them; 0 for the rest.
  bool applies = true;  ///< False while another field has switched it off.

  /// Most ranges run to a million, so a slider covers only the part that is of use.
  [[nodiscard]] thigmo::Range slider_range() const {
    const double typical = std::max(std::abs(usual), std::abs(initial));
    const double span = typical == 0 ? 10 : std::max(5 * typical, 1.0);
    return {std::max(range.lowest, -span), std::min(range.highest, span)};
  }
};

/// An agent's config, with its type hidden.
class Tuning {
 public:
  virtual ~Tuning() = default;
  /// One word, such as `drones`. Links to the browser playground depend on it.
  [[nodiscard]] virtual const char* name() const = 0;
  /// The mind that runs on this config.
  [[nodiscard]] virtual const MindSource& mind() const = 0;
  /// A source file that makes this config from the library's default.
  [[nodiscard]] virtual std::string as_cpp() const = 0;
  [[nodiscard]] virtual std::vector<Field> fields() const = 0;
  /// Leaves the config as it was if the result would not be valid.
  virtual std::optional<thigmo::FieldError> set(const std::string& name, double value) = 0;
  /// Goes back to the scene's own config.
  virtual void reset() = 0;
};

}  // namespace demo
