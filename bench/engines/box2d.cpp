#include <kit/engines/box2d.hpp>
#include <kit/engines/thrifty.hpp>

#include "speedup.hpp"

int main() {
  using thigmo::Drone2D;
  const bench::EngineCity<kit::Box2DPhysics> place;
  bench::print_figure("box2d_speedup", bench::speedup<Drone2D>(place));

  auto usual = place.crowd<Drone2D>(place.adapter, bench::city_config<Drone2D>());
  auto thrifty = place.crowd<Drone2D>(place.adapter, kit::thrifty(bench::city_config<Drone2D>()));
  bench::print_figure("box2d_thrifty_speedup",
                      bench::cost_ratio(usual, thrifty, bench::engine_rounds));
  auto paced = place.crowd<Drone2D>(place.adapter, thigmo::paced(bench::city_config<Drone2D>()));
  bench::print_figure("box2d_paced_speedup", bench::cost_ratio(usual, paced, bench::engine_rounds));
}
