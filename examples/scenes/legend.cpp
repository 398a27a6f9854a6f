#include <cstring>
#include <scenes/painter.hpp>
#include <span>
#include <utility>

namespace demo {
namespace {

constexpr float entry_padding = 58;

float width_of(const LegendEntry& entry) {
  constexpr float letter_width = text_height * 0.6F;
  return static_cast<float>(std::strlen(entry.meaning)) * letter_width + entry_padding;
}

float width_of(std::span<const LegendEntry> row) {
  float width = 0;
  for (const LegendEntry& entry : row) width += width_of(entry);
  return width;
}

void paint_row(Painter& painter, std::span<const LegendEntry> row, float y) {
  glm::vec2 at((picture_width - width_of(row)) / 2, y);
  for (const LegendEntry& entry : row) {
    painter.symbol("", entry.symbol, {0, at + glm::vec2(entry_padding / 2 - 8, 0), 8, entry.colour},
                   Layer::labels);
    painter.label(0, at + glm::vec2(width_of(entry) / 2 + 10, 0), entry.meaning, colours::text);
    at.x += width_of(entry);
  }
}

}  // namespace

Picture with_legend(Picture picture, const Legend& legend) {
  Painter painter{std::move(picture)};
  painter.box(Layer::labels, {{0, stage_height}, {picture_width, picture_height}}, colours::night);
  const std::span<const LegendEntry> all = legend;
  const float middle = (stage_height + picture_height) / 2;
  if (width_of(all) <= picture_width) {
    paint_row(painter, all, middle);
  } else {
    std::size_t half = 0;
    while (2 * width_of(all.first(half)) + width_of(all[half]) < width_of(all)) ++half;
    paint_row(painter, all.first(half), middle - text_height * 0.65F);
    paint_row(painter, all.subspan(half), middle + text_height * 0.65F);
  }
  return painter.finish();
}

}  // namespace demo
