// Films the crowd scene.
#include <svg/demo.hpp>

int main(int count, char** arguments) {
  return demo::run({arguments, arguments + count}, false,
                   [](const auto& /*walls*/) { return demo::make_plaza(); });
}
