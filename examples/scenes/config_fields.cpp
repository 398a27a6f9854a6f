#include <algorithm>
#include <array>
#include <scenes/config_fields.hpp>

namespace demo {
namespace {

/// What a newcomer tunes first, in whichever config has it.
constexpr std::array main_fields = {
    "motor.top_speed",      "motor.thrust",           "radius",
    "vision.cone.range",    "vision.cone.full_angle", "aim_time",
    "tactics.weapon_range", "tactics.takes_cover",    "is_gunner",
    "seek.hold_distance",   "trigger.cooldown",       "wait_distance",
    "separation.spacing"};

/// A group of fields that counts only while a flag is on, or only while it is off.
struct Switch {
  const char* group;
  const char* flag;
  bool counts_when;
};

constexpr std::array<Switch, 3> switches = {{{"tactics.", "tactics.enabled", true},
                                             {"look_around_time", "tactics.enabled", false},
                                             {"gunnery.", "is_gunner", true}}};

bool is_switched_off(const Field& field, const std::vector<Field>& fields) {
  return std::any_of(switches.begin(), switches.end(), [&](const Switch& rule) {
    if (!field.name.starts_with(rule.group) || field.name == rule.flag) return false;
    return std::any_of(fields.begin(), fields.end(), [&](const Field& flag) {
      return flag.name == rule.flag && (flag.value != 0) != rule.counts_when;
    });
  });
}

std::string parent_of(const std::string& name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string::npos ? "" : name.substr(0, dot);
}

}  // namespace

void explain(std::vector<Field>& fields, const Comments& comments) {
  for (Field& field : fields) {
    // The numbers of a vector share its comment.
    const std::string member = comments.contains(field.name) ? field.name : parent_of(field.name);
    if (comments.contains(member)) field.comment = comments.at(member);
    field.unit = unit_in(field.comment);
    field.group = parent_of(member);
    if (comments.contains(field.group)) field.group_comment = comments.at(field.group);
    const auto* const main =
        std::find(main_fields.data(), main_fields.data() + main_fields.size(), field.name);
    const auto place = static_cast<std::size_t>(main - main_fields.data());
    if (place < main_fields.size()) field.rank = static_cast<int>(place) + 1;
    field.applies = !is_switched_off(field, fields);
  }
}

}  // namespace demo
