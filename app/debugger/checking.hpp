#pragma once

#include "app/debugger/transport.hpp"
#include "core/analysis/verify.hpp"

namespace tickfsm::app {

/// What is known of a chart without running it by hand: its warnings, which follow every edit, and whatever exploring
/// it has found since the last.
class Checking : public QObject {
    Q_OBJECT

public:
    Checking(Document& document, Run& run, Transport& transport);

    /// The ids in findings are this one's. Null while the chart cannot run.
    [[nodiscard]] const ProgramPtr& program() const { return program_; }
    [[nodiscard]] const std::optional<analysis::Verification>& verification() const { return verification_; }
    /// What verifying has found, and then the warnings that say something else.
    [[nodiscard]] const std::vector<analysis::Finding>& findings() const { return findings_; }
    /// With those that are not listed.
    [[nodiscard]] std::size_t count() const;

    /// Whether an edit has made the last verification void.
    [[nodiscard]] bool wasVerifiedBefore() const { return wasVerified_ && !verification_; }

    void verify(bool hostWrites = false);
    /// Plays the shortest way to a state or a transition.
    void showWayTo(Key element);
    [[nodiscard]] Job& exploring() { return exploring_; }

    void fix(const analysis::Finding& finding);
    void allow(const analysis::Finding& finding);
    /// Makes it the history, and goes to its end and to the state there.
    void open(const analysis::Witness& witness);

signals:
    void changed();

private:
    void check();
    void gather();
    /// False, with a note, if the chart cannot be explored now.
    bool isReady();
    /// Nothing if the chart has changed since it was found.
    std::optional<Result<void>> load(const analysis::Witness& witness);
    void edit(const QString& name, const Document::Edit& edit);

    Document* document_;
    Run* run_;
    Transport* transport_;
    bool wasVerified_ = false;
    bool wasRemote_ = false;
    ProgramPtr program_;
    analysis::Findings warnings_;
    std::optional<analysis::Verification> verification_;
    std::vector<analysis::Finding> findings_;
    Job checking_;
    Job exploring_;
};

} // namespace tickfsm::app
