#include <thigmo/debug/draw.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>

void render_line(glm::vec2 from, glm::vec2 to, unsigned rgb);  // your engine's

void show(const thigmo::Guard2D& guard, const thigmo::Guard2D::State& state,
          const thigmo::Guard2D::Input& input, const thigmo::StaticWorld2& world) {
  thigmo::draw_agent(guard, state, input, world,
                     [](glm::vec2 from, glm::vec2 to, thigmo::LineKind kind) {
                       render_line(from, to, kind == thigmo::LineKind::cone ? 0xFFC857 : 0x53CCF5);
                     });
}
