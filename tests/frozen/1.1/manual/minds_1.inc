#include <thigmo/thigmo.hpp>

struct Dog {          // its members are its config
  float heel = 1.5F;  // m
  struct State {};    // its memory: trivially copyable

  // Needed only to validate, save or draw sliders. A State with members lists them likewise.
  static void fields(auto& self, auto&& visit) { visit("heel", self.heel, thigmo::ranges::positive); }

  thigmo::Intent2 think(State&, const thigmo::Situation2& now) const {
    if (now.targets.empty()) return thigmo::Intent2::hold();
    const glm::vec2 owner = now.targets[0].position;
    return thigmo::Intent2::go_to(owner).within(heel).looking_at(owner);
  }
};

const thigmo::Agent2D<Dog> dog({.radius = 0.25F, .mind = {.heel = 1}});
