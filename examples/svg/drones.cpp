// Films drones in the built-in cave, or among the walls of a file.
#include <cstdio>
#include <kit/walls.hpp>
#include <svg/demo.hpp>

int main(int count, char** arguments) {
  return demo::run({arguments, arguments + count}, true, [](const auto& file) {
    if (!file) return demo::make_cave();
    const std::vector<thigmo::Shape2> walls = kit::read_walls(*file);
    std::printf("walls: %zu\n", walls.size());
    try {
      return demo::make_cave(walls);
    } catch (const std::domain_error& error) {
      throw kit::FileError(*file, std::string(error.what()) + ", at 50 pixels to the metre");
    }
  });
}
