#include <cstdio>
#include <thigmo/thigmo.hpp>

thigmo::Guard2D make_sentry() {
  thigmo::Guard2D::Config config;
  config.vision.cone.range = 20;
  config.motor.top_speed = 2;
  if (const auto error = thigmo::validate(config)) std::puts(error->message());
  return thigmo::Guard2D(config);
}
