#include "app/document/document.hpp"

#include "app/document/qt_text.hpp"
#include "core/compile/compile.hpp"
#include "core/model/geometry.hpp"

namespace tickfsm::app {

/// The only undo command: charts are values, so undoing is showing the old one.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& name, model::Chart after, bool amends)
        : QUndoCommand(name), document_(&document), before_(document.chart()), after_(std::move(after)),
          amends_(amends) {}

    void undo() override { document_->show(before_); }
    void redo() override { document_->show(after_); }

    [[nodiscard]] int id() const override { return 0; }
    bool mergeWith(const QUndoCommand* next) override {
        const auto& step = dynamic_cast<const Step&>(*next);
        if (step.amends_) {
            after_ = step.after_;
        }
        return step.amends_;
    }

private:
    Document* document_;
    model::Chart before_;
    model::Chart after_;
    bool amends_;
};

Document::Document() {
    replace(model::Chart::blank());
}

Document::~Document() {
    undoStack_.disconnect(); // It signals as it is destroyed.
}

void Document::setRunsWithStubs(bool stubs) {
    runsWithStubs_ = stubs;
    compile();
}

void Document::replace(const model::Chart& chart) {
    runsWithStubs_ = isFrozen_ = false;
    structure_ = std::make_shared<const model::Structure>(chart);
    program_.reset();
    problems_ = {};
    selection_ = {};
    undoStack_.clear();
    emit replaced();
    emit changed();
    emit selectionChanged();
    compile();
}

void Document::evolve(const model::Chart& chart) {
    undoStack_.clear();
    emit evolving();
    show(chart);
    finishCompiling();
}

bool Document::isSmall() const {
    return structure_->states().size() + structure_->transitions().size() <= 1000;
}

bool Document::edit(const QString& name, const Edit& edit) {
    return push(name, edit, false);
}

bool Document::amend(const Edit& edit) {
    return push(undoStack_.undoText(), edit, true);
}

void Document::select(Selection selection) {
    if (selection != selection_) {
        emit aboutToSelect();
        selection_ = std::move(selection);
        emit selectionChanged();
    }
}

void Document::seek(Key element) {
    if (structure_->has(element)) {
        select(element);
        emit sought(element);
    }
}

Key Document::selectedKey() const {
    return selection_.elements.size() == 1 ? selection_.elements.front() : Key::None;
}

StateId Document::selectedState() const {
    return structure_->stateOf(selectedKey());
}

TransitionId Document::selectedTransition() const {
    return structure_->transitionOf(selectedKey());
}

std::optional<model::StatePair> Document::selectedPair() const {
    model::StatePair pair;
    if (selection_.cell) {
        pair = {structure_->stateOf(selection_.cell->first), structure_->stateOf(selection_.cell->second)};
    } else if (const TransitionId transition = selectedTransition(); transition != none) {
        pair = {structure_->transitions()[transition].source, structure_->transitions()[transition].target};
    }
    const auto canBeRuled = [this](StateId state) { return state != none && !structure_->isHistory(state); };
    return canBeRuled(pair.from) && canBeRuled(pair.to) ? std::optional{pair} : std::nullopt;
}

bool Document::push(const QString& name, const Edit& edit, bool amends) {
    try {
        if (model::Chart after = edit(*structure_); after != chart()) {
            if (isFrozen_ && !model::differOnlyInLooks(chart(), after)) {
                emit noted(tr("Not changed: this is the chart of a real program. To edit it, choose Detach or Simulate "
                              "from here, above the canvas."));
                return false;
            }
            undoStack_.push(new Step(*this, name, std::move(after), amends));
        }
        return true;
    } catch (const xml::NotEditable& refusal) {
        emit noted(tr("Not changed: %1").arg(fromUtf8(refusal.what())));
        return false;
    }
}

void Document::show(const model::Chart& chart) {
    // Problems are compiled again even so, since their line numbers move.
    const bool runsAlike = problems_.empty() && model::differOnlyInLooks(structure_->chart(), chart);
    structure_ = std::make_shared<const model::Structure>(chart, structure_.get());
    const std::size_t gone =
        std::erase_if(selection_.elements, [this](Key element) { return !structure_->has(element); });
    emit changed();
    if (gone > 0) {
        emit selectionChanged();
    }
    if (!runsAlike) {
        compile();
    }
}

void Document::compile() {
    const auto unsupported = runsWithStubs_ ? compiler::Unsupported::Stub : compiler::Unsupported::Refuse;
    compiling_.start(isSmall(), [this, structure = structure_, unsupported](const Job::Progress&) -> Job::Finish {
        auto result = compiler::compile(structure, unsupported);
        const auto program = result ? std::make_shared<const compiler::Program>(std::move(*result)) : nullptr;
        return [this, program, problems = program ? program->warnings : result.error()] {
            program_ = program;
            problems_ = problems;
            emit compiled();
        };
    });
}

} // namespace tickfsm::app
