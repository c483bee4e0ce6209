#pragma once

#include "app/document/job.hpp"
#include "core/compile/program.hpp"
#include "core/model/rule_edits.hpp"
#include "core/model/structure.hpp"

#include <QObject>
#include <QUndoStack>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace tickfsm::app {

struct Selection {
    /// States, transitions and notes.
    std::vector<Key> elements{};
    /// A cell of the delegate table, by its old and its new state.
    std::optional<std::pair<Key, Key>> cell{};

    bool operator==(const Selection&) const = default;
};

/// An open chart: its versions for undo, what the current one compiles to, and the selection.
class Document : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<model::Chart(const model::Structure&)>;

    Document();
    ~Document() override;

    /// Starts again with another chart.
    void replace(const model::Chart& chart);

    /// Makes one undo step, unless nothing changes. False if the edit is refused.
    bool edit(const QString& name, const Edit& edit);
    /// The same, as part of the undo step before, such as naming a state that has just been added.
    bool amend(const Edit& edit);

    /// While it is the chart of a real program, only its looks can be edited. It is off again for the next chart.
    void setFrozen(bool isFrozen) { isFrozen_ = isFrozen; }
    /// A change that is not the user's, and so leaves nothing to undo.
    void evolve(const model::Chart& chart);

    [[nodiscard]] const model::Chart& chart() const { return structure_->chart(); }
    [[nodiscard]] const model::Structure& structure() const { return *structure_; }
    [[nodiscard]] const std::shared_ptr<const model::Structure>& sharedStructure() const { return structure_; }
    /// Whether work that grows with the chart is over too soon to be worth another thread.
    [[nodiscard]] bool isSmall() const;

    /// A large chart is compiled on another thread. Until `compiled`, the program and the problems are the old ones.
    [[nodiscard]] bool isCompiling() const { return compiling_.isRunning(); }
    void finishCompiling() { compiling_.wait(); }
    /// Null while the chart has problems.
    [[nodiscard]] const std::shared_ptr<const compiler::Program>& program() const { return program_; }
    /// Why it cannot run, or else what runs as a stub.
    [[nodiscard]] const Diagnostics& problems() const { return problems_; }
    /// Whether what cannot run is stubbed. It is off again for the next chart.
    [[nodiscard]] bool runsWithStubs() const { return runsWithStubs_; }
    void setRunsWithStubs(bool stubs);
    [[nodiscard]] QUndoStack& undoStack() { return undoStack_; }

    [[nodiscard]] const Selection& selection() const { return selection_; }
    void select(Selection selection);
    void select(Key element) { select(Selection{.elements = {element}}); }
    /// Selects it and brings it into view, if it is a state, a transition or a note of the chart.
    void seek(Key element);
    // Each is none unless it is all that is selected.
    [[nodiscard]] Key selectedKey() const;
    [[nodiscard]] StateId selectedState() const;
    [[nodiscard]] TransitionId selectedTransition() const;
    /// The selected cell, or that of the selected transition.
    [[nodiscard]] std::optional<model::StatePair> selectedPair() const;

signals:
    /// Comes before `changed` when it is another chart altogether.
    void replaced();
    /// Comes before `changed` when the change is not the user's.
    void evolving();
    void changed();
    /// Comes after `changed`, except where only the looks have changed.
    void compiled();
    /// The last moment at which text typed for the selection can be applied to it.
    void aboutToSelect();
    void selectionChanged();
    /// The user has searched for it, and wants to see it.
    void sought(tickfsm::Key element);
    /// Something that the user should know, such as why an edit was refused. The status bar shows it.
    void noted(const QString& note);
    /// A diagram has been opened or pasted, and this is what was not carried over as it is drawn.
    void imported(const QString& source, const tickfsm::Diagnostics& warnings);

private:
    class Step;

    bool push(const QString& name, const Edit& edit, bool amends);
    void show(const model::Chart& chart);
    void compile();

    std::shared_ptr<const model::Structure> structure_;
    std::shared_ptr<const compiler::Program> program_;
    Diagnostics problems_;
    bool runsWithStubs_ = false;
    bool isFrozen_ = false;
    Selection selection_;
    QUndoStack undoStack_;
    Job compiling_;
};

} // namespace tickfsm::app
