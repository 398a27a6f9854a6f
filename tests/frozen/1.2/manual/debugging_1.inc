#include <thigmo/debug/draw_crowd.hpp>
#include <thigmo/thigmo.hpp>

void render_line(glm::vec2 from, glm::vec2 to, unsigned rgb);  // your engine's

void show(const thigmo::Crowd2<thigmo::Guard2D>& crowd, const auto& world) {
  thigmo::draw_crowd(crowd, world, [](glm::vec2 from, glm::vec2 to, thigmo::LineKind kind) {
    render_line(from, to, kind == thigmo::LineKind::cone ? 0xFFC857 : 0x53CCF5);
  });
}
