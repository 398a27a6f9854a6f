#include <map>
#include <string>
#include <thigmo/thigmo.hpp>
#include <variant>

using Record = std::map<std::string, std::variant<bool, std::uint64_t, double>>;

Record write(const thigmo::Guard::State& state) {
  Record record;
  thigmo::save(state, [&](const char* name, auto value) { record[name] = value; });
  return record;
}

std::optional<thigmo::FieldError> read(const Record& record, thigmo::Guard::State& state) {
  return thigmo::load(state, [&]<class Value>(const char* name, Value& value) {
    const auto found = record.find(name);
    if (found == record.end()) return thigmo::Lookup::missing;
    if (!std::holds_alternative<Value>(found->second)) return thigmo::Lookup::wrong_type;
    value = std::get<Value>(found->second);
    return thigmo::Lookup::found;
  });
}
