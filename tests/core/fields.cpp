#include <map>
#include <span>
#include <support/basics.hpp>
#include <thigmo/core/events.hpp>
#include <variant>

namespace test::fields {

enum class Gear : std::uint8_t { low, high };

struct Engine {
  float power = 2;
  Gear gear = Gear::low;

  static void fields(auto& self, auto&& visit) {
    visit("power", self.power, Range{1, 5});
    visit("gear", self.gear, ranges::up_to(Gear::high));
  }
};

struct Cart {
  Engine engine;
  std::array<vec2, 2> stops = {vec2(1, 2), vec2(3, 4)};
  vec2 heading = vec2(1, 0);
  std::uint8_t seats = 4;
  Id owner = no_id;
  bool is_parked = false;

  static void fields(auto& self, auto&& visit) {
    visit("engine", self.engine);
    visit("stops", self.stops, ranges::place);
    visit("heading", self.heading, ranges::direction);
    visit("seats", self.seats);
    visit("owner", self.owner);
    visit("is_parked", self.is_parked);
  }
};

using Store = std::map<std::string, std::variant<bool, double, std::uint64_t>>;

std::optional<FieldError> load_from(const Store& store, Cart& cart) {
  return load(cart, [&]<class Value>(const char* name, Value& value) {
    if (!store.contains(name)) return Lookup::missing;
    if (!std::holds_alternative<Value>(store.at(name))) return Lookup::wrong_type;
    value = std::get<Value>(store.at(name));
    return Lookup::found;
  });
}

TEST_CASE("validation names the field and its range") {
  CHECK_FALSE(validate(Cart{}));
  const auto error = validate(Cart{.engine = {.power = 9}});
  REQUIRE(error);
  CHECK(std::string(error->field()) == "engine.power");
  CHECK(std::string(error->message()) == "engine.power is 9, but must be from 1 to 5");
  CHECK(error->allowed().highest == 5);
  CHECK(std::string(validate(Cart{.engine = {}, .stops = {vec2(0), vec2(0, nan)}})->field()) ==
        "stops[1].y");
}

TEST_CASE("shift moves places and nothing else") {
  Cart cart;
  shift(cart, vec2(10, 20));
  CHECK(snapshot(cart) == snapshot(Cart{.engine = {}, .stops = {vec2(11, 22), vec2(13, 24)}}));
}

TEST_CASE("what is saved loads whole") {
  const Cart cart{
      {4.1F, Gear::high}, {vec2(0.1F, -7), vec2(1e8F)}, vec2(0, -1), 255, no_id - 1, true};
  Store store;
  save(cart, [&](const char* name, auto value) { store[name] = value; });
  Cart loaded;
  CHECK_FALSE(load_from(store, loaded));
  CHECK(snapshot(loaded) == snapshot(cart));
  CHECK(loaded.owner == cart.owner);
}

TEST_CASE("a missing field takes its default, and an unknown one is skipped") {
  Cart cart{.engine = {.power = 5}};
  CHECK_FALSE(load_from({{"seats", std::uint64_t{2}}, {"wings", true}}, cart));
  CHECK(cart.seats == 2);
  CHECK(cart.engine.power == Engine{}.power);
}

TEST_CASE("a wrong type or value names the field and leaves the destination alone") {
  const Store faults = {
      {"engine.power", 6.0}, {"engine.gear", std::uint64_t{2}}, {"heading.x", double{nan}},
      {"stops[0].x", 1e300}, {"seats", std::uint64_t{256}},     {"owner", 1.5},
      {"is_parked", 1.0}};
  for (const auto& fault : faults) {
    Cart cart{.engine = {.power = 5}};
    const auto before = snapshot(cart);
    const auto error = load_from({fault, {"heading.y", 0.5}}, cart);
    REQUIRE(error);
    CHECK(error->field() == fault.first);
    CHECK(std::string(error->message()).starts_with(fault.first));
    CHECK(snapshot(cart) == before);
  }
}

TEST_CASE("events keep their order and their targets") {
  Events events;
  CHECK(events.empty());
  events.raise(Event::sight_lost, 7);
  events.raise(Event::sight_gained, 0);
  CHECK(events.has(Event::sight_lost));
  CHECK(events.has(Event::sight_gained, 0));
  CHECK_FALSE(events.has(Event::sight_gained, 7));
  CHECK_FALSE(events.has(Event::fired));
  CHECK(events.begin()->target == 7);
}

TEST_CASE("a list is an array, a vector, a span or one item") {
  const auto sum = [](Items<int> items) {
    int total = 0;
    for (const int item : items) total += item;
    return total;
  };
  const int plain[] = {1, 2};  // NOLINT(modernize-avoid-c-arrays)
  std::vector many = {1, 2, 3};
  CHECK(sum(plain) == 3);
  CHECK(sum(many) == 6);
  CHECK(sum(std::span(many).last(2)) == 5);
  CHECK(sum(std::array{4, 4}) == 8);
  CHECK(sum(9) == 9);
  CHECK(sum({9, 1}) == 10);
  CHECK(sum({}) == 0);
}

}  // namespace test::fields
