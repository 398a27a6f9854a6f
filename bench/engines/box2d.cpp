#include <kit/engines/box2d.hpp>
#include <kit/engines/thrifty.hpp>

#include "speedup.hpp"

int main() {
  using thigmo::Drone2D;
  const bench::EngineCity<kit::Box2DPhysics> place;
  bench::print_figure("box2d_speedup", bench::speedup<Drone2D>(place));

  Drone2D::Config every_tick = bench::city_config<Drone2D>();
  every_tick.probe.interval = 0;
  auto lavish = place.crowd<Drone2D>(place.rays_only, every_tick);
  auto thrifty = place.crowd<Drone2D>(place.adapter, kit::thrifty(bench::city_config<Drone2D>()));
  bench::print_figure("box2d_thrifty_speedup",
                      bench::cost_ratio(lavish, thrifty, bench::engine_rounds));
}
