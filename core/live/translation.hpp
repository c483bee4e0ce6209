// A program's messages in the interpreter's terms. Whatever does not fit the chart is refused.
#pragma once

#include "core/live/messages.hpp"
#include "core/sim/record.hpp"
#include "core/sim/snapshot.hpp"

namespace tickfsm::live {

/// For one exported machine.
class Translator {
public:
    explicit Translator(const compiler::Program& program);

    [[nodiscard]] std::optional<sim::Snapshot> snapshotOf(const Saved& saved) const;

    struct Replayable {
        sim::Input input;
        std::vector<sim::Answer> answers;
    };
    [[nodiscard]] std::optional<Replayable> inputOf(const Given& given, const sim::Snapshot& before) const;

    /// A `Send`, a `Force`, or the `Set` of a variable other than a query.
    [[nodiscard]] wire::Command commandFor(const sim::Input& input) const;

private:
    [[nodiscard]] std::optional<sim::Meddling> meddlingOf(const Given::Item& item) const;
    [[nodiscard]] bool fitsFields(const std::vector<double>& values) const;

    const compiler::Program* program_;
    /// The program counts each of these on their own.
    std::vector<std::uint32_t> variables_;
    std::vector<std::uint32_t> queries_;
};

/// Whether the interpreter has done what the program did.
bool agrees(const Given& given, const sim::Record& record);

/// A save that says only where the machine is.
Saved savedIn(const std::vector<std::string>& leaves);

} // namespace tickfsm::live
