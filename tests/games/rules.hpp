#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <thigmo/core/id.hpp>

#include "level.hpp"

namespace games {

enum class Rule : std::uint8_t {
  overlap,
  wall,
  fall,
  turning,
  firm,
  arrival,
  rest,
  progress,
  answer,
  link,
  shot,
  turns,
  arc,
  leash,
  sight,
  hearing,
  budget,
  validity,
  replay,
  twin,
};

/// A rule, and the words of the manual that it holds the agents to. A test finds them on that page.
struct RuleText {
  const char* name;
  const char* page;
  const char* words;
};

inline constexpr std::array<RuleText, 20> rule_texts = {{
    {"overlap", "crowds.md", "Never closes more than half of the gap in a tick"},
    {"wall", "limits.md", "a contact with a wall is rare but possible"},
    {"fall", "paths.md", "keeps it off ledges"},
    {"turning", "minds.md", "moves only along its facing, no tighter than `turn_radius`"},
    {"firm", "crowds.md", "gives way to nobody"},
    {"arrival", "orders.md", "Goes there, along a path if there is a navigator"},
    {"rest", "crowds.md", "takes a place beside them, and reports `arrived`"},
    {"progress", "agents.md", "it has got no nearer lately, and keeps trying"},
    {"answer", "paths.md", "An agent keeps to its old path, or waits, until the new one comes"},
    {"link", "paths.md", "walks up to it, and reports it in `command.link`"},
    {"shot", "agents.md", "Never shoots them, or through them"},
    {"turns", "fights.md", "Only `strikers` of them may strike at once"},
    {"arc", "agents.md", "It neither aims nor fires outside that"},
    {"leash", "fights.md", "gives up and goes back"},
    {"sight", "stealth.md", "know only what they see and hear"},
    {"hearing", "stealth.md", "a noise that a wall stops carries by the length of the path to it"},
    {"budget", "ticking.md", "The cap is never exceeded"},
    {"validity", "agents.md", "Every command is finite, whatever the input"},
    {"replay", "saving.md", "resumes with the same bits"},
    {"twin", "units.md", "behaves the same"},
}};

inline const RuleText& text_of(Rule rule) { return rule_texts.at(static_cast<std::size_t>(rule)); }

struct Breach {
  float time = 0;  ///< s.
  thigmo::Id actor = thigmo::no_id;
  vec3 place = vec3(0);
  std::string what = {};
};

/// The first breach of each rule that a game broke.
using Breaches = std::map<Rule, Breach>;

}  // namespace games
