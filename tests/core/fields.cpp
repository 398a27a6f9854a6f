#include <map>
#include <span>
#include <support/basics.hpp>
#include <thigmo/core/body.hpp>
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

template <class Object>
std::optional<FieldError> load_from(const Store& store, Object& object) {
  return load(object, [&]<class Value>(const char* name, Value& value) {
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

enum class Side { left = -1, right = 1 };

struct Leaning {
  int steps = 1;
  std::int8_t tilt = 0;
  std::int64_t debt = 0;
  Side side = Side::right;

  static void fields(auto& self, auto&& visit) {
    visit("steps", self.steps, Range{-3, 3});
    visit("tilt", self.tilt);
    visit("debt", self.debt);
    visit("side", self.side, Range{-1, 1});
  }
  friend bool operator==(const Leaning&, const Leaning&) = default;
};

TEST_CASE("negative whole numbers load, as saved or as a person writes them") {
  const Leaning leaning{-3, -128, std::numeric_limits<std::int64_t>::min() + 1, Side::left};
  Store store;
  save(leaning, [&](const char* name, auto value) { store[name] = value; });
  Leaning loaded;
  CHECK_FALSE(load_from(store, loaded));
  CHECK(loaded == leaning);
  CHECK_FALSE(load_from({{"steps", -2.0}}, loaded));
  CHECK(loaded.steps == -2);
  CHECK(std::string(load_from({{"steps", -4.0}}, loaded)->message()) ==
        "steps is -4, but must be from -3 to 3");
  CHECK(std::string(load_from({{"steps", -1.5}}, loaded)->message()) ==
        "steps must be a whole number");
  CHECK(load_from({{"tilt", static_cast<std::uint64_t>(-129)}}, loaded));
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

TEST_CASE("targets and bodies may be braced lists") {
  const auto last_id = []<class Item>(Items<Item> items) { return items[items.size() - 1].id; };
  struct Lists {
    Items<Target2> targets = {};
    Items<Body2> bodies = {};
  };
  const auto sum = [&](const Lists& lists) {
    return last_id(lists.targets) + last_id(lists.bodies);
  };
  CHECK(sum({.targets = {{.id = 1}, {.id = 2}}, .bodies = {{.id = 3}, {.id = 4}}}) == 6);
}

std::vector<vec3> listed(Items<vec3> points) { return {points.begin(), points.end()}; }

TEST_CASE("points keep temporaries, through copies too") {
  static_assert(std::is_trivially_copyable_v<Target3>);
  std::vector<Target3> targets;
  for (int i = 0; i < 20; ++i) {
    targets.push_back({.samples = {{0, 0, 0}, {0, 1.7, i}}});
    targets.push_back({.samples = vec3(1, 2, i)});
    targets.push_back({.samples = std::array{vec3(1), vec3(2), vec3(3, 3, i)}});
  }
  CHECK(listed(targets[3].samples) == std::vector{vec3(0), vec3(0, 1.7, 1)});
  CHECK(listed(targets[4].samples) == std::vector{vec3(1, 2, 1)});
  CHECK(listed(targets[5].samples) == std::vector{vec3(1), vec3(2), vec3(3, 3, 1)});
  targets[0].samples = {};
  CHECK(targets[0].samples.empty());
}

TEST_CASE("points view what has a name, and long lists within one statement") {
  vec3 one(1);
  std::vector many(20, vec3(2));
  const std::array few = {vec3(3)};
  CHECK(Points<vec3>(one).begin() == &one);
  CHECK(Points<vec3>(many).end() == many.data() + 20);
  CHECK(Points<vec3>(few).begin() == few.data());
  CHECK(Points<vec3>(std::span(many).last(2)).begin() == &many[18]);
  CHECK(Points<vec3>(Items<vec3>(many)).size() == 20);
  CHECK(listed(Points<vec3, 2>{one, one, vec3(4)}) == std::vector{one, one, vec3(4)});
  static constexpr Points<vec3> none;
  CHECK(none.begin() == none.end());
}

}  // namespace test::fields
