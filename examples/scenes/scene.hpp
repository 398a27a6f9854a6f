#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <scenes/picture.hpp>
#include <scenes/tuning.hpp>
#include <scenes/walls.hpp>
#include <span>
#include <string>
#include <thigmo/world/shape.hpp>
#include <vector>

// Small games. The SVG demos film them on autopilot, and the playgrounds let you play them.
namespace demo {

inline constexpr int ticks_per_second = 60;
inline constexpr float dt = 1.0F / ticks_per_second;

struct Controls {
  glm::vec2 move{};  ///< Along the ground: right and down the picture, up to 1 each.
  bool acts = false;
  bool sneaks = false;
  bool autopilot = false;  ///< A script plays instead.
};

/// Which agents play by the library's defaults, and which by the classic rules.
enum class Rules : std::uint8_t { usual, both, classic };

struct Setup {
  int crowd = 1;
  Rules rules = Rules::usual;

  [[nodiscard]] bool is_classic(int agent) const {
    return rules == Rules::classic || (rules == Rules::both && agent % 2 == 1);
  }
};

/// What the agents took in one tick, with their planning, but without physics or drawing.
struct Cost {
  std::size_t agents = 0;
  std::size_t rays = 0;  ///< The planner's queries are not among them.
  double seconds = 0;

  Cost& operator+=(const Cost& other) {
    return *this = {agents + other.agents, rays + other.rays, seconds + other.seconds};
  }
};

/// Something that a game counts.
struct Figure {
  Figure(const char* what, auto how_many) : name(what), count(static_cast<long>(how_many)) {}

  const char* name;
  long count;
};

/// How a round has ended. The scene shows it for a few seconds, and then starts the next.
struct Verdict {
  static constexpr float shown_time = 3;  ///< s.

  const char* text = "";  ///< Empty while the round goes on.
  bool is_win = false;
  float age = 0;  ///< s.

  explicit operator bool() const { return *text != 0; }
  /// Lets a tick pass, and tells whether the next round is due.
  bool has_run_out() { return (age += dt) > shown_time; }
};

struct About {
  const char* name = "";
  const char* title = "";
  const char* help = "";    ///< What to try. It names no gesture, since those depend on the tool.
  const char* action = "";  ///< What `Controls::acts` does, if anything.
  bool can_sneak = false;
  bool has_player =
      true;  ///< Without one, the visitor commands a squad, and a drag picks its members.
  bool opens_with_wall_tool = false;
  Overlays overlays = {};  ///< Those that have anything to show.
  int usual_crowd = 1;
  int largest_crowd = 1;
  bool has_classic_rules = true;
  float film_from = 0;  ///< s into the scripted game.
  float film_to = 0;
};

class Scene {
 public:
  virtual ~Scene() = default;

  [[nodiscard]] virtual About about() const = 0;
  /// Begins a game. Call it before the first step. Tunings stay as they are.
  virtual void restart(const Setup& setup) = 0;
  virtual Cost step(const Controls& controls) = 0;
  [[nodiscard]] virtual Picture paint(const Overlays& overlays) const = 0;
  [[nodiscard]] virtual Legend legend() const = 0;
  [[nodiscard]] virtual std::vector<Figure> figures() const = 0;
  /// What to do now.
  [[nodiscard]] virtual const char* goal() const { return about().help; }
  [[nodiscard]] virtual Verdict verdict() const { return {}; }
  [[nodiscard]] virtual glm::vec3 player_position() const = 0;
  /// What the agents have failed to do in the scripted game; empty if nothing.
  [[nodiscard]] virtual std::string shortfall() const = 0;
  /// The one for the default rules comes first, and any for the classic rules second.
  [[nodiscard]] virtual std::vector<Tuning*> tunings() = 0;

  /// Picks the agent under the click, or sends the picked ones there.
  virtual Refusal order(const Click& click) = 0;
  /// Picks the agents in a box of the picture, or none. Returns whether that changed anything.
  virtual bool pick(const std::optional<thigmo::Bounds2>& box) = 0;
  /// They are part of neither a restart nor a snapshot.
  [[nodiscard]] virtual Walls& walls() = 0;

  /// Everything that a step or an order changes. Rewinding is putting back a copy.
  [[nodiscard]] virtual std::any snapshot() const = 0;
  virtual void restore(const std::any& snapshot) = 0;
};

std::unique_ptr<Scene> make_cave();
/// The cave's game among other walls, in metres. Throws `std::domain_error` if they leave no room.
std::unique_ptr<Scene> make_cave(std::span<const thigmo::Shape2> walls);
std::unique_ptr<Scene> make_stealth();
std::unique_ptr<Scene> make_arena();
std::unique_ptr<Scene> make_plaza();
/// Zombies chase scripted players through a town. It is only filmed.
std::unique_ptr<Scene> make_horde();
/// The playgrounds' horde, against a squad that the visitor commands.
std::unique_ptr<Scene> make_siege();

}  // namespace demo
