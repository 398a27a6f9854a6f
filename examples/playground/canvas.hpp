#pragma once

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <scenes/picture.hpp>
#include <thigmo/core/angle.hpp>
#include <vector>

namespace playground {

inline ImU32 packed(demo::Colour colour) {
  const auto alpha = static_cast<ImU32>(colour.opacity * 255);
  return IM_COL32(colour.rgb >> 16U, colour.rgb >> 8U & 0xFFU, colour.rgb & 0xFFU, alpha);
}

/// Shows a picture behind Dear ImGui's windows, as large as fits between two corners.
class Canvas {
 public:
  Canvas(glm::vec2 lower, glm::vec2 upper)
      : scale_(std::max(std::min((upper.x - lower.x) / demo::picture_width,
                                 (upper.y - lower.y) / demo::picture_height),
                        0.01F)),
        origin_((lower + upper - size() * scale_) / 2.0F) {}

  void show(const demo::Picture& picture) {
    list_->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, packed(demo::colours::night));
    list_->PushClipRect(on_screen({0, 0}), on_screen(size()));
    for (const demo::Mark& mark : picture) show(mark);
    list_->PopClipRect();
  }

  /// The point of the picture that is at a point of the window.
  [[nodiscard]] glm::vec2 in_picture(ImVec2 point) const {
    return (glm::vec2(point.x, point.y) - origin_) / scale_;
  }

 private:
  static glm::vec2 size() { return {demo::picture_width, demo::picture_height}; }

  [[nodiscard]] ImVec2 on_screen(glm::vec2 point) const {
    return {origin_.x + point.x * scale_, origin_.y + point.y * scale_};
  }

  void show(const demo::Mark& mark) {
    points_.clear();
    for (const glm::vec2& point : mark.points) points_.push_back(on_screen(mark.anchor + point));
    const ImVec2 anchor = on_screen(mark.anchor);
    const ImU32 stroke = packed(mark.stroke);
    const float width = std::max(mark.width * scale_, 1.0F);
    switch (mark.form) {
      case demo::Form::lines:
        for (std::size_t i = 0; i + 1 < points_.size(); i += 2)
          line(points_[i], points_[i + 1], stroke, width, mark.dash * scale_);
        break;
      case demo::Form::dots:
        for (const ImVec2& point : points_) list_->AddCircleFilled(point, width / 2, stroke);
        break;
      case demo::Form::trail:
        list_->AddPolyline(points_.data(), count(), stroke, 0, width);
        break;
      case demo::Form::disc:
        trace_ellipse(mark);
        list_->AddConvexPolyFilled(points_.data(), count(), packed(mark.fill));
        outline(mark, width);
        break;
      case demo::Form::polygon:
        fill_round(anchor, packed(mark.fill));
        outline(mark, width);
        break;
      case demo::Form::text:
        const ImVec2 extent = ImGui::CalcTextSize(mark.text.c_str());
        list_->AddText({anchor.x - extent.x / 2, anchor.y - extent.y / 2}, packed(mark.fill),
                       mark.text.c_str());
    }
  }

  [[nodiscard]] int count() const { return static_cast<int>(points_.size()); }

  void line(ImVec2 from, ImVec2 to, ImU32 colour, float width, float dash) {
    const glm::vec2 span(to.x - from.x, to.y - from.y);
    // An odd number of pieces, so that both ends are drawn.
    const int pieces = dash > 0 ? static_cast<int>(std::hypot(span.x, span.y) / dash) | 1 : 1;
    const auto at = [&](int piece) {
      const float share = static_cast<float>(piece) / static_cast<float>(pieces);
      return ImVec2(from.x + span.x * share, from.y + span.y * share);
    };
    for (int piece = 0; piece < pieces; piece += 2) {
      const std::array ends{at(piece), at(piece + 1)};
      list_->AddPolyline(ends.data(), 2, colour, 0, width);
    }
  }

  void trace_ellipse(const demo::Mark& mark) {
    const glm::vec2 radii = mark.points[0];
    const int corners = std::clamp(static_cast<int>(radii.x * scale_ * 2), 10, 64);
    points_.clear();
    for (int i = 0; i < corners; ++i) {
      const float angle =
          2 * thigmo::pi<float> * static_cast<float>(i) / static_cast<float>(corners);
      points_.push_back(
          on_screen(mark.anchor + radii * glm::vec2(std::cos(angle), std::sin(angle))));
    }
  }

  void outline(const demo::Mark& mark, float width) {
    if (mark.stroke.opacity > 0)
      list_->AddPolyline(points_.data(), count(), packed(mark.stroke), ImDrawFlags_Closed, width);
  }

  /// Dear ImGui fills only convex shapes, so this is a fan, with hard edges that leave no seams.
  void fill_round(ImVec2 hub, ImU32 colour) {
    const ImDrawListFlags flags = list_->Flags;
    list_->Flags &= ~ImDrawListFlags_AntiAliasedFill;
    for (std::size_t i = 0; i < points_.size(); ++i)
      list_->AddTriangleFilled(hub, points_[i], points_[(i + 1) % points_.size()], colour);
    list_->Flags = flags;
  }

  float scale_;
  glm::vec2 origin_;
  ImDrawList* list_ = ImGui::GetBackgroundDrawList();
  std::vector<ImVec2> points_;
};

}  // namespace playground
