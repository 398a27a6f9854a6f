#pragma once

#include <memory>
#include <scenes/scene.hpp>

namespace demo {

/// Every steering behaviour, each in a pen of its own, with the player in all of them at once.
std::unique_ptr<Scene> make_gallery();

}  // namespace demo
