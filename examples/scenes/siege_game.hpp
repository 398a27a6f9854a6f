#pragma once

#include <algorithm>
#include <kit/bodies.hpp>
#include <scenes/errand.hpp>
#include <scenes/horde.hpp>
#include <thigmo/agents/guard.hpp>
#include <vector>

namespace demo {

/// What the game knows of a soldier, besides what the crowd does.
struct Soldier {
  thigmo::Body2 body;  ///< A copy of the crowd's.
  glm::vec2 post{};    ///< Where it was last sent.
  Errand<glm::vec2> errand = {};
  float health = 1;
};

/// All that changes in one round of a squad against a horde, and the rules of damage.
struct SiegeGame {
  using Walker = thigmo::Agent2D<Zombie>;
  using Crowd = thigmo::Crowd2<Walker, thigmo::Guard2D>;

  static constexpr thigmo::Id squad_size = 12;  ///< Soldiers have the ids from 1 up to this.
  static constexpr float bite_reach = 0.5F;     ///< m from body to body.
  static constexpr float bite_damage = 0.25F;   ///< Health a second, for each zombie.

  struct Tracer {
    glm::vec2 from;
    glm::vec2 to;
    float age = 0;  ///< s.
  };

  Crowd crowd{{.target_range = 200, .interval = 1.0F / 20, .budget = 30000}};
  thigmo::AgentKind<Walker> zombie_kind = crowd.add_kind(Walker{});
  thigmo::AgentKind<thigmo::Guard2D> soldier_kind = crowd.add_kind(thigmo::Guard2D{});
  std::vector<Soldier> soldiers = {};
  std::vector<Tracer> tracers = {};
  int killed = 0;

  [[nodiscard]] static bool is_zombie(const thigmo::Body2& body) { return body.team == 0; }
  [[nodiscard]] std::size_t zombie_count() const { return crowd.bodies().size() - soldiers.size(); }

  void set_kinds(const Walker& zombie, const thigmo::Guard2D& soldier) {
    crowd.set_kind(zombie_kind, zombie);
    crowd.set_kind(soldier_kind, soldier);
    // The crowd leaves the bodies' radii as they were.
    for (thigmo::Body2 body : crowd.bodies()) {
      body.radius = is_zombie(body) ? zombie.config().radius : soldier.config().radius;
      crowd.set_body(body);
    }
  }

  void enlist(glm::vec2 place) {
    Soldier& soldier = soldiers.emplace_back();
    soldier.body = {.position = place, .id = soldiers.size(), .team = 1};
    crowd.add(soldier_kind, soldier.body);
    send(soldier, place);
  }

  void send(Soldier& soldier, glm::vec2 place) {
    soldier.post = place;
    crowd.order(soldier.body.id, thigmo::Intent2::attack_move(place));
  }

  /// The game's physics: a throng can press a body into a wall.
  void push_out_of(const thigmo::StaticWorld2& world) {
    for (thigmo::Body2 body : crowd.bodies()) {
      if (kit::push_out(body, body.radius, world)) crowd.set_body(body);
    }
  }

  /// One shot kills the zombie that it was aimed at.
  void deal_shots() {
    for (Tracer& tracer : tracers) tracer.age += dt;
    std::erase_if(tracers, [](const Tracer& tracer) { return tracer.age > 0.1F; });
    for (const thigmo::CrowdEvent& news : crowd.events()) {
      const thigmo::Body2* const victim = crowd.body(news.target);
      if (news.event != thigmo::Event::fired || victim == nullptr) continue;
      tracers.push_back({crowd.body(news.agent)->position, victim->position});
      crowd.remove(news.target);
      ++killed;
    }
  }

  void deal_bites(const thigmo::StaticWorld2& world) {
    for (Soldier& soldier : soldiers) {
      soldier.body = *crowd.body(soldier.body.id);
      const glm::vec2 here = soldier.body.position;
      for (const thigmo::Body2& other : crowd.bodies()) {
        const glm::vec2 offset = other.position - here;
        const float reach = soldier.body.radius + other.radius + bite_reach;
        if (is_zombie(other) && dot(offset, offset) < reach * reach &&
            !world.any_hit(thigmo::Ray2::between(here, other.position, thigmo::Purpose::avoid)))
          soldier.health -= bite_damage * dt;
      }
      if (soldier.health <= 0) crowd.remove(soldier.body.id);
    }
    std::erase_if(soldiers, [](const Soldier& soldier) { return soldier.health <= 0; });
  }
};

}  // namespace demo
