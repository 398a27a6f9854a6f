// Films the gallery of behaviours.
#include <scenes/gallery.hpp>
#include <svg/demo.hpp>

int main(int count, char** arguments) {
  return demo::run({arguments, arguments + count}, false,
                   [](const auto& /*walls*/) { return demo::make_gallery(); });
}
