#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

// One frame of a scene as flat marks, which the SVG writer and the playgrounds know how to show.
namespace demo {

/// Pictures have x to the right and y down, in units of about half a pixel.
inline constexpr float picture_width = 1600;
inline constexpr float picture_height = 960;
inline constexpr float stage_height = 900;  ///< The legend takes the rest.
inline constexpr float text_height = 22;

struct Colour {
  std::uint32_t rgb = 0;
  float opacity = 0;

  [[nodiscard]] constexpr Colour faded(float share) const { return {rgb, opacity * share}; }
};

namespace colours {
inline constexpr Colour night{0x0D1320, 1};
inline constexpr Colour floor{0x172236, 1};
inline constexpr Colour wall{0x6C84AB, 1};
inline constexpr Colour text{0xC9D6EA, 1};
inline constexpr Colour chalk{0xF2D9B8, 1};
inline constexpr Colour white{0xFFFFFF, 1};
inline constexpr Colour green{0x6EE7A0, 1};
inline constexpr Colour cyan{0x53CCF5, 1};
inline constexpr Colour amber{0xFFC857, 1};
inline constexpr Colour orange{0xFF8A3D, 1};
inline constexpr Colour red{0xFF5D6C, 1};
inline constexpr Colour violet{0xC49BFF, 1};
}  // namespace colours

/// From the back to the front.
enum class Layer : std::uint8_t { ground, cones, walls, traces, bodies, labels };

enum class Form : std::uint8_t {
  lines,    ///< Pairs of points.
  dots,     ///< As wide as the stroke.
  polygon,  ///< All of it must be in sight of its anchor.
  trail,    ///< The way that something came, oldest point first.
  disc,     ///< Round its anchor, with the radii in its one point.
  text,     ///< Centred on its anchor.
};

struct Mark {
  /// These two tell which mark of the last frame this one continues. Scenery needs neither.
  const char* name = "";
  std::uint64_t owner = 0;
  Layer layer = Layer::bodies;
  Form form = Form::lines;
  glm::vec2 anchor{};
  std::vector<glm::vec2> points = {};  ///< From the anchor.
  Colour fill = {};
  Colour stroke = {};
  float width = 2;
  bool glides = true;  ///< Whether a film may move it smoothly from frame to frame.
  std::string text = {};
  float dash = 0;  ///< The length of the dashes and of the gaps in `lines`; 0 is solid.
};

using Picture = std::vector<Mark>;

/// In the picture.
struct Click {
  glm::vec2 at{};
  float reach = 24;  ///< How far it may miss. A finger needs more than a mouse.
};

/// Why a click or a drag did nothing, in words for the player. Empty if it did something.
using Refusal = const char*;

/// What to show of the agents' workings.
struct Overlays {
  bool whiskers = true;  ///< With the hits that they remember.
  bool cones = true;     ///< With lines of sight and fire, and meters.
  bool paths = true;
  bool search = true;  ///< The search map, and where a target was last known.

  static constexpr Overlays none() { return {false, false, false, false}; }
  [[nodiscard]] Overlays within(const Overlays& other) const {
    return {whiskers && other.whiskers, cones && other.cones, paths && other.paths,
            search && other.search};
  }
  [[nodiscard]] bool any() const { return whiskers || cones || paths || search; }
};

/// Tells apart things that have one colour. A `patch` is a faint area.
enum class Symbol : std::uint8_t { dot, ring, patch, square, diamond, triangle, line, dashes };

struct LegendEntry {
  Colour colour;
  const char* meaning;
  Symbol symbol = Symbol::dot;
};

using Legend = std::vector<LegendEntry>;

/// Fills the strip below the stage.
Picture with_legend(Picture picture, const Legend& legend);

}  // namespace demo
