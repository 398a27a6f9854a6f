#pragma once

#include <scenes/config_fields.hpp>
#include <scenes/cpp_text.hpp>
#include <string>
#include <string_view>

namespace demo {

struct KindNames {
  const char* name;  ///< As `Tuning::name`.
  const char* type;  ///< The agent's, in C++.
  const char* mind;  ///< As `Tuning::mind`.
};

/// One kind of agent, whose config may be edited while it plays.
template <class Agent>
class AgentTuning : public Tuning {
 public:
  using Config = typename Agent::Config;

  AgentTuning(const KindNames& names, const Config& config)
      : names_(names), first_config_(config), agent_(config) {}

  [[nodiscard]] const Agent& agent() const { return agent_; }
  /// Grows with each edit.
  [[nodiscard]] int revision() const { return revision_; }

  [[nodiscard]] const char* name() const override { return names_.name; }

  [[nodiscard]] const MindSource& mind() const override {
    if constexpr (requires { first_config_.tactics.enabled; }) {
      if (agent_.config().tactics.enabled) return mind_named("TacticalMind");
    }
    return mind_named(names_.mind);
  }

  [[nodiscard]] std::string as_cpp() const override {
    const std::string type = names_.type;
    std::string text = "#include <thigmo/thigmo.hpp>\n\n";
    // The library has no header for a mind that is the scene's own.
    if (std::string_view(mind().file).starts_with("examples/"))
      text.append(mind().code).append("\n\n");
    return text + type + " make_" + name() + "() {\n  " + type + "::Config config;\n" +
           assignments(fields(), "  config.") + "  return " + type + "{config};\n}\n";
  }

  [[nodiscard]] std::vector<Field> fields() const override {
    return fields_of(agent_.config(), first_config_);
  }

  void reset() override { adopt(first_config_); }

  std::optional<thigmo::FieldError> set(const std::string& name, double value) override {
    Config config = agent_.config();
    const auto error = set_field(config, name, value);
    if (!error) adopt(config);
    return error;
  }

 private:
  void adopt(const Config& config) {
    agent_ = Agent{config};
    ++revision_;
  }

  KindNames names_;
  Config first_config_;
  Agent agent_;
  int revision_ = 0;
};

}  // namespace demo
