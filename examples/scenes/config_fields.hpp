#pragma once

#include <algorithm>
#include <scenes/tuning.hpp>
#include <thigmo/behaviours/formation_shape.hpp>
#include <thigmo/core/save.hpp>
#include <thigmo/navigation/patrol.hpp>
#include <type_traits>

// Reads and writes any config through its field list, so no editor has to name a field.
namespace demo {

inline std::vector<const char*> choices_of(thigmo::Axis /*type*/) {
  return {"Axis::x", "Axis::y", "Axis::z"};
}

inline std::vector<const char*> choices_of(thigmo::PatrolOrder /*type*/) {
  return {"PatrolOrder::there_and_back", "PatrolOrder::loop", "PatrolOrder::random"};
}

inline std::vector<const char*> choices_of(thigmo::FormationShape /*type*/) {
  return {"FormationShape::line", "FormationShape::column", "FormationShape::wedge",
          "FormationShape::ring"};
}

template <class Config>
std::vector<Field> fields_of(const Config& config) {
  std::vector<Field> fields;
  thigmo::for_each_field(
      config, [&]<class Number>(const thigmo::FieldPath& path, Number value, thigmo::Range range) {
        Field& field = fields.emplace_back();
        field.name = path.text().data();
        field.range = range;
        field.value = static_cast<double>(value);
        if constexpr (std::is_enum_v<Number>) {
          field.kind = Field::Kind::choice;
          field.choices = choices_of(value);
        } else if constexpr (std::is_integral_v<Number>) {
          field.kind = std::is_same_v<Number, bool> ? Field::Kind::flag : Field::Kind::whole;
        }
      });
  const Config usual;
  auto field = fields.begin();
  thigmo::save(usual,
               [&](const char*, auto value) { field++->usual = static_cast<double>(value); });
  return fields;
}

/// Loads a config from itself but for one field, so that `load` does the checking.
template <class Config>
std::optional<thigmo::FieldError> set_field(Config& config, const std::string& name, double to) {
  const std::vector<Field> fields = fields_of(config);
  auto field = fields.begin();
  return thigmo::load(config, [&]<class Value>(const char*, Value& value) {
    const double number = field->name == name ? to : field->value;
    // Not every double can be cast to an unsigned number.
    value = static_cast<Value>(std::is_integral_v<Value> ? std::clamp(number, 0.0, 1e18) : number);
    ++field;
    return thigmo::Lookup::found;
  });
}

}  // namespace demo
