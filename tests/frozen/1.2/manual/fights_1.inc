#include <thigmo/crowd.hpp>
#include <thigmo/thigmo.hpp>

struct Battle {
  thigmo::Crowd2<thigmo::Guard2D> crowd;
  thigmo::AgentKind<thigmo::Guard2D> rifles = crowd.add_kind(rifleman());

  static thigmo::Guard2D rifleman() {
    auto config = thigmo::Guard2D::Config::tactical();
    config.tactics.takes_cover = true;
    return thigmo::Guard2D(config);
  }

  void send(thigmo::Id id, std::uint16_t team, glm::vec2 from, glm::vec2 bridge, glm::vec2 goal) {
    crowd.add(rifles, {.position = from, .id = id, .team = team}, {.squad = team + 1U});
    crowd.order(id, thigmo::Intent2::attack_move(goal).at_speed(3), bridge);
  }

  void deal_damage() {  // after each step; here every shot hits
    for (const thigmo::CrowdEvent& news : crowd.events()) {
      const thigmo::Body2* shooter = crowd.body(news.agent);
      if (news.event == thigmo::Event::fired && shooter != nullptr)
        crowd.add_stimulus(thigmo::Stimulus2::damage(shooter->position, news.agent), news.target);
    }
  }
};
