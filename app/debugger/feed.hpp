#pragma once

#include "app/debugger/run.hpp"
#include "app/document/chart_file.hpp"
#include "core/live/translation.hpp"

namespace tickfsm::app {

/// Turns what a program says about one machine into a document's chart and a run's history.
class Feed {
public:
    Feed(Document& document, ChartFile& file, Run& run) : document_(&document), file_(&file), run_(&run) {}

    /// Opens the machine's chart, unless that is open already. With no `chart` it is written in code. Its pictures are
    /// looked for beside `twin`.
    Result<void> introduce(const live::Introduction& machine, const live::ChartInfo* chart, const QString& twin,
                           Run::Remote& remote);
    /// Unless `isLive`, nothing is animated and no breakpoint stops it.
    Result<void> take(const live::Message& message, bool isLive);
    /// For the next time that the record sets in.
    void expect(std::string why) { why_ = std::move(why); }
    /// The machine has gone, and one that comes in its place carries on the history.
    void forgetPlace(std::string why) {
        expect(std::move(why));
        passedOver_ = 0;
    }
    /// The next machine begins a history of its own.
    void forgetChart() { source_.reset(); }

    [[nodiscard]] bool isWrittenInCode() const { return !translator_; }
    [[nodiscard]] bool isHeld() const { return isHeld_; }
    /// Whether only its states are known so far, and nothing of its variables or its time.
    [[nodiscard]] bool isGlimpse() const { return isGlimpse_; }
    /// Whether the record has stopped matching the chart, so that inputs are passed over until the next snapshot.
    [[nodiscard]] bool isAstray() const { return passedOver_ > 0; }
    [[nodiscard]] live::wire::Command commandFor(const sim::Input& input) const {
        return translator_->commandFor(input);
    }

private:
    Result<void> openChart(const live::ChartInfo& chart, const QString& twin);
    Result<void> takeSaved(const live::Saved& saved);
    Result<void> takeGiven(const live::Given& given, bool isLive);
    Result<void> takeProposal(const live::Proposal& proposal, bool isLive);

    /// Adds what the diagram lacks of these states, and of a transition from the active state to the first.
    Result<void> draw(const std::vector<std::string>& states, bool connects);

    Document* document_;
    ChartFile* file_;
    Run* run_;
    /// Of the chart that is open. Empty for one that draws itself.
    std::optional<std::string> source_;
    std::optional<live::Translator> translator_;
    std::string why_;
    bool isHeld_ = false;
    bool isGlimpse_ = false;
    bool isArranged_ = false;
    std::uint64_t passedOver_ = 0;
};

} // namespace tickfsm::app
