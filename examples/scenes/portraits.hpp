#pragma once

#include <scenes/painter.hpp>
#include <scenes/player.hpp>
#include <scenes/squad.hpp>

// Paints the player and the agents, in 2D and 3D alike.
namespace demo {

/// In a crowd only the agents with the first ids get their trails and debug lines.
inline constexpr thigmo::Id last_detailed_id = 16;

template <class V>
Token paint_body(Painter& painter, const View& view, const thigmo::Body<V>& body, float radius,
                 const Trail<V>& trail, Colour colour) {
  const Token token{body.id, view(body.position), radius * view.scale(), colour};
  if (body.id > last_detailed_id) {
    painter.disc("body", token);
    return token;
  }
  std::vector<glm::vec2> points;
  points.reserve(trail.points.size() + 1);
  for (const V& point : trail.points) points.push_back(view(point));
  points.push_back(token.at);
  if (trail.ticks > 0) painter.trail(token, points);
  painter.body(token);
  return token;
}

template <class V>
Token paint_player(Painter& painter, const View& view, const Player<V>& player, float opacity = 1) {
  const Token token = paint_body(painter, view, player.body, player.radius, player.trail,
                                 colours::green.faded(opacity));
  if (player.hurt_for > 0)
    painter.disc("hurt", {token.id, token.at, token.radius * 2, colours::red.faded(0.45F)});
  return token;
}

/// `input` need not hold the body. One that is not `enabled` draws no debug lines.
template <class Agent>
Token paint_agent(Painter& painter, const View& view, const Squad<Agent>& squad,
                  const Member<Agent>& member, typename Agent::Input input, Colour colour) {
  using V = typename Member<Agent>::V;
  const Token token =
      paint_body(painter, view, member.body, squad.agent().config().radius, member.trail, colour);
  V pointing = member.body.facing;
  if constexpr (requires { member.state.turret; }) pointing = member.command.aim;
  painter.barrel(token, (view(pointing) - view.origin) / view.scale());
  member.errand.paint(painter, view, token);
  // The picked agent is shown in full, wherever it stands in a crowd.
  input.enabled = member.errand.is_picked || (input.enabled && member.body.id <= last_detailed_id);
  if (!input.enabled || !painter.overlays.any()) return token;

  input.body = member.body;
  std::vector<DebugLine> lines;
  thigmo::draw_agent(squad.agent(), member.state, input, squad.world(),
                     [&](const V& from, const V& to, thigmo::LineKind kind) {
                       lines.push_back({view(from), view(to), kind});
                     });
  painter.debug_lines(token, lines, thigmo::dimensions<V> == 2);
  return token;
}

}  // namespace demo
