#pragma once

#include "core/analysis/host_model.hpp"
#include "core/analysis/packing.hpp"
#include "core/sim/interpreter.hpp"

#include <set>

namespace tickfsm::analysis {

/// An input, with all that the host and chance had to say in it.
struct Move {
    struct Answer {
        std::uint32_t variable;
        expr::Value value;
    };
    /// Where a number from the generator has to lie.
    struct Luck {
        float from = 0;
        float to = 1;
    };

    sim::Input input{};
    std::vector<Answer> answers{};
    std::vector<Luck> luck{};
};

/// Plays everything that can follow a configuration, with the interpreter's own step. Each input is played again and
/// again, until the choices that it comes to have been made in every way.
class Stepper : private sim::Chooser {
public:
    struct Branch {
        Move move;
        sim::Record record;
        std::string configuration;
        /// Whether it entered a leaf that was not active before.
        bool changesState = false;
        /// Whether it read a number of which only some values are tried.
        bool isSampled = false;
        /// A scenario has no say in the start, and ends at a fault or a breach.
        bool scenarioCanPlay = true;

        /// Where it was sampled or has faulted, there is no telling.
        [[nodiscard]] bool mayChangeState() const {
            return changesState || isSampled || record.fault != sim::Fault::None;
        }
        /// About in step with the time that it took.
        [[nodiscard]] std::uint64_t work() const { return 1 + record.outcomes.size() + (configuration.size() / 16); }
        [[nodiscard]] bool scenarioCanGoOn() const { return scenarioCanPlay && !record.hasFailed(); }
    };

    /// With a seed, chance goes the one way that the generator says.
    Stepper(const Relevance& relevance, std::optional<std::uint32_t> seed);
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;

    /// The empty one is before the start.
    void beginAt(std::string_view configuration);
    /// Null once there are no more.
    const Branch* next();
    [[nodiscard]] const std::vector<StateId>& leavesBefore() const { return leavesBefore_; }

    /// In words, each thing of which only some values have been tried so far.
    [[nodiscard]] std::set<std::string> describeSamples() const;

private:
    struct Choice {
        std::size_t taken;
        std::size_t count;
    };

    void load();
    void play(const sim::Input& input);
    std::size_t choose(std::size_t count);
    expr::Value chooseField(std::uint32_t field);
    /// False if the generator is to decide.
    bool mayChooseLuck();

    expr::Value read(const expr::Node& node, expr::Value& stored) override;
    std::optional<std::size_t> draw(std::span<const float> weights) override;
    std::optional<expr::Value> random(const expr::Node& node) override;

    const Relevance* relevance_;
    const compiler::Program* program_;
    std::optional<std::uint32_t> seed_;
    Packing packing_;
    HostModel host_;
    std::vector<std::uint32_t> asked_;
    sim::Interpreter machine_;
    const sim::Input start_{};

    std::string before_;
    std::vector<StateId> leavesBefore_;
    /// Whether the machine is still as `before_` says.
    bool isLoaded_ = false;
    std::vector<const sim::Input*> inputs_;
    std::size_t nextInput_ = 0;
    sim::Input given_;
    std::vector<Choice> choices_;
    std::size_t nextChoice_ = 0;
    std::size_t luckChosen_ = 0;
    Branch branch_;

    std::set<std::uint32_t> sampledVariables_;
    std::set<std::uint32_t> sampledFields_;
    bool sampledRandom_ = false;
    bool sampledDraws_ = false;
};

} // namespace tickfsm::analysis
