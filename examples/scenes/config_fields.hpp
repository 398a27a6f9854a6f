#pragma once

#include <cmath>
#include <map>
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

/// By the name of a member, such as `vision.cone`.
using Comments = std::map<std::string, std::string_view>;

struct CommentGatherer {
  Comments* comments;
  const std::type_info* owner;
  std::string prefix;

  template <class Member>
  void operator()(const char* name, const Member& member, thigmo::Range /*range*/ = {}) const {
    (*comments)[prefix + name] = comment_on(*owner, name);
    if constexpr (requires { Member::fields(member, *this); })
      Member::fields(member, CommentGatherer{comments, &typeid(Member), prefix + name + '.'});
  }
};

/// Fills in all of each field that is not a number.
void explain(std::vector<Field>& fields, const Comments& comments);

template <class Config>
std::vector<Field> fields_of(const Config& config, const Config& initial) {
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
  const auto fill = [&](const Config& source, double Field::*member) {
    auto field = fields.begin();
    thigmo::for_each_field(source, [&](const thigmo::FieldPath&, auto value, thigmo::Range) {
      (*field++).*member = static_cast<double>(value);
    });
  };
  fill(Config{}, &Field::usual);
  fill(initial, &Field::initial);
  Comments comments;
  Config::fields(config, CommentGatherer{&comments, &typeid(Config), ""});
  explain(fields, comments);
  return fields;
}

/// Loads a config from itself but for one field, so that `load` does the checking.
template <class Config>
std::optional<thigmo::FieldError> set_field(Config& config, const std::string& name, double to) {
  std::map<std::string, double> numbers;
  for (const Field& field : fields_of(config, config)) numbers[field.name] = field.value;
  numbers[name] = to;
  return thigmo::load(config, [&]<class Value>(const char* field, Value& value) {
    const double number = numbers[field];
    if constexpr (std::is_integral_v<Value>) {
      const double highest = std::is_same_v<Value, bool> ? 1 : 1e18;
      if (number != std::floor(number) || number < 0 || number > highest)
        return thigmo::Lookup::wrong_type;
    }
    value = static_cast<Value>(number);
    return thigmo::Lookup::found;
  });
}

}  // namespace demo
