#pragma once

#include <scenes/picture.hpp>
#include <string>
#include <vector>

namespace demo {

/// An SVG that plays the frames in a loop, by SMIL alone. A viewer that does not animate shows the
/// first frame.
std::string to_svg(const std::vector<Picture>& frames, int frames_per_second,
                   const std::string& title);

}  // namespace demo
