#include "core/analysis/stepper.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <numeric>

namespace tickfsm::analysis {
namespace {

using expr::Value;

/// A NaN that no arithmetic gives. It marks a value that is chosen if anything reads it.
constexpr std::uint64_t openBits = 0x7FF8'0000'0BAD'F00DU;
/// A loop that draws could otherwise go in more ways than there is time for, within one input.
constexpr std::size_t mostLuckChosen = 12;

bool isOpen(Value value) {
    return std::bit_cast<std::uint64_t>(value) == openBits;
}

std::string describeTried(const expr::Symbols& symbols, std::string_view name, std::vector<Value> values,
                          expr::Type type) {
    std::ranges::sort(values);
    std::vector<std::string> printed(values.size());
    std::ranges::transform(values, printed.begin(), [&](Value value) { return symbols.print(value, type); });
    return fmt::format("{} was only tried as {}", name, join(printed, ", "));
}

} // namespace

Stepper::Stepper(const Relevance& relevance, std::optional<std::uint32_t> seed)
    : relevance_(&relevance), program_(&relevance.program()), seed_(seed), packing_(relevance, seed.has_value()),
      host_(relevance), machine_(*program_) {
    machine_.setChooser(this);
    for (std::uint32_t variable = 0; variable < program_->initialValues.size(); ++variable) {
        if (!host_.ofVariable(variable).values.empty()) {
            asked_.push_back(variable);
        }
    }
}

void Stepper::beginAt(std::string_view configuration) {
    before_ = configuration;
    choices_.clear();
    nextInput_ = 0;
    load();
    leavesBefore_ = machine_.snapshot().leaves;
    if (configuration.empty() || machine_.isDone()) {
        inputs_.assign(configuration.empty() ? 1 : 0, &start_);
    } else {
        host_.fitFieldsTo(machine_.snapshot());
        host_.listInputs(machine_.snapshot(), inputs_);
    }
}

void Stepper::load() {
    machine_.rewrite([this](sim::Snapshot& snapshot) {
        if (before_.empty()) {
            snapshot = sim::Snapshot(*program_, seed_.value_or(0));
        } else {
            packing_.unpack(before_, snapshot);
        }
        for (const std::uint32_t variable : asked_) {
            snapshot.values[variable] = std::bit_cast<Value>(openBits);
        }
    });
    isLoaded_ = true;
}

const Stepper::Branch* Stepper::next() {
    // The choices count on as the digits of a number do.
    while (!choices_.empty() && ++choices_.back().taken == choices_.back().count) {
        choices_.pop_back();
    }
    if (choices_.empty() && nextInput_++ >= inputs_.size()) {
        return nullptr;
    }
    play(*inputs_[nextInput_ - 1]);
    return &branch_;
}

void Stepper::play(const sim::Input& input) {
    if (!isLoaded_) {
        load();
    }
    isLoaded_ = branch_.isSampled = false;
    branch_.scenarioCanPlay = true;
    nextChoice_ = luckChosen_ = 0;
    Move& move = branch_.move;
    move.answers.clear();
    move.luck.clear();
    move.input = input;
    if (!input.values.empty()) {
        given_ = input;
        std::ranges::replace(given_.values, 1.0, std::bit_cast<Value>(openBits));
        std::ranges::fill(move.input.values, 0);
    }
    machine_.apply(input.values.empty() ? input : given_, {}, &branch_.record);
    if (relevance_->keepsEvent()) { // A later input may read what this one has not.
        machine_.rewrite([this](sim::Snapshot& snapshot) {
            for (std::uint32_t field = 0; field < snapshot.eventFields.size(); ++field) {
                snapshot.eventFields[field] =
                    isOpen(snapshot.eventFields[field]) ? chooseField(field) : snapshot.eventFields[field];
            }
        });
    }
    packing_.pack(machine_.snapshot(), branch_.configuration);
    branch_.changesState = std::ranges::any_of(branch_.record.entered, [this](StateId state) {
        return program_->states[state].isLeaf() && !std::ranges::binary_search(leavesBefore_, state);
    });
}

std::size_t Stepper::choose(std::size_t count) {
    if (nextChoice_ == choices_.size()) {
        choices_.push_back({0, count});
    }
    return choices_[nextChoice_++].taken;
}

Value Stepper::chooseField(std::uint32_t field) {
    const auto& [values, areAll] = host_.ofField(field);
    if (!areAll) {
        branch_.isSampled = true;
        sampledFields_.insert(field);
    }
    return branch_.move.input.values[field] = values[choose(values.size())];
}

Value Stepper::read(const expr::Node& node, Value& stored) {
    if (!isOpen(stored) || !relevance_->matters(node)) {
        return isOpen(stored) ? 0 : stored;
    }
    if (node.op == expr::Op::Field) {
        return stored = chooseField(node.first);
    }
    const auto& [values, areAll] = host_.ofVariable(node.first);
    if (!areAll) {
        branch_.isSampled = true;
        sampledVariables_.insert(node.first);
    }
    const std::size_t chosen = choose(values.size());
    branch_.scenarioCanPlay = branch_.scenarioCanPlay && (chosen == 0 || !before_.empty());
    branch_.move.answers.push_back({node.first, values[chosen]});
    return stored = values[chosen];
}

bool Stepper::mayChooseLuck() {
    if (!seed_ && ++luckChosen_ > mostLuckChosen) {
        branch_.isSampled = sampledDraws_ = true;
    }
    return !seed_ && luckChosen_ <= mostLuckChosen;
}

std::optional<std::size_t> Stepper::draw(std::span<const float> weights) {
    const auto count =
        static_cast<std::size_t>(std::ranges::count_if(weights, [](float weight) { return weight > 0; }));
    Move::Luck& luck = branch_.move.luck.emplace_back();
    if (count == 1 || !mayChooseLuck()) {
        return std::nullopt;
    }
    std::size_t winner = 0;
    float before = 0;
    for (std::size_t passed = choose(count); !(weights[winner] > 0) || passed-- > 0; ++winner) {
        before += weights[winner];
    }
    const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
    luck = {before / total, (before + weights[winner]) / total};
    return winner;
}

std::optional<Value> Stepper::random(const expr::Node& node) {
    constexpr std::array<Value, 3> samples{0, 0.5, 1 - 0x1p-24};
    constexpr std::array<Move::Luck, 3> nearby{{{0, 0.1F}, {0.45F, 0.55F}, {0.9F, 1}}};
    Move::Luck& luck = branch_.move.luck.emplace_back();
    if (!relevance_->matters(node) || !mayChooseLuck()) {
        return std::nullopt;
    }
    branch_.isSampled = sampledRandom_ = true;
    const std::size_t chosen = choose(samples.size());
    luck = nearby.at(chosen);
    return samples.at(chosen);
}

std::set<std::string> Stepper::describeSamples() const {
    const expr::Symbols& symbols = program_->symbols;
    std::set<std::string> samples;
    for (const std::uint32_t id : sampledVariables_) {
        samples.insert(describeTried(symbols, symbols.variableNames.names()[id], host_.ofVariable(id).values,
                                     symbols.variables[id].type));
    }
    for (const std::uint32_t id : sampledFields_) {
        samples.insert(describeTried(symbols, "_event.data." + symbols.fieldNames.names()[id], host_.ofField(id).values,
                                     symbols.fields[id]));
    }
    if (sampledRandom_) {
        samples.insert("Math.random() was only tried as 0, 0.5 and just below 1");
    }
    if (sampledDraws_) {
        samples.insert(fmt::format("only the first {} draws of an input were tried in every way", mostLuckChosen));
    }
    return samples;
}

} // namespace tickfsm::analysis
