#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <scenes/scene.hpp>
#include <span>

namespace demo {

/// Given the wall file that the command line names, if any.
using MakeScene =
    std::function<std::unique_ptr<Scene>(const std::optional<std::filesystem::path>&)>;

/// The whole of an SVG demo: reads `[walls.csv] [-o picture.svg]`, plays the scene on autopilot,
/// writes the picture and prints a summary. Returns 0, or 1 if the agents failed at their job, or 2
/// for bad input.
int run(std::span<char*> arguments, bool takes_walls, const MakeScene& make_scene) noexcept;

}  // namespace demo
