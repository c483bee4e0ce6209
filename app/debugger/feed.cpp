#include "app/debugger/feed.hpp"

#include "app/document/qt_text.hpp"
#include "core/layout/tidy.hpp"
#include "core/model/edits.hpp"

#include <fmt/core.h>

#include <QDir>

namespace tickfsm::app {
namespace {

/// Each one that is drawn lays the chart out and compiles it again.
constexpr std::size_t mostDrawn = 500;
constexpr std::size_t longestName = 200;

std::string idFor(std::string_view name) {
    const std::string id = join(splitWords(printable(fromUtf8(name.substr(0, longestName)).toStdString())), "_");
    return id.empty() ? "unnamed" : id;
}

TransitionId transitionBetween(const model::Structure& structure, StateId from, StateId to) {
    const auto& all = structure.transitions();
    const auto found = std::ranges::find_if(
        all, [&](const model::Transition& each) { return each.source == from && each.target == to; });
    return found != all.end() ? static_cast<TransitionId>(found - all.begin()) : none;
}

auto misfit() {
    return failure("its record does not fit its own chart: export it again with this version of TickFSM");
}

} // namespace

Result<void> Feed::introduce(const live::Introduction& machine, const live::ChartInfo* chart, const QString& twin,
                             Run::Remote& remote) {
    isHeld_ = false;
    passedOver_ = 0;
    if (std::string source = chart != nullptr ? chart->source : ""; source != source_ || !run_->isRemote()) {
        run_->setRemote(&remote);
        translator_.reset();
        source_.reset();
        isArranged_ = false;
        if (chart == nullptr) {
            file_->openBorrowed(fromUtf8(idFor(machine.name)).replace('/', '_') + ".scxml", model::Chart::blank());
        } else if (const Result<void> opened = openChart(*chart, twin); !opened) {
            return opened;
        }
        document_->setFrozen(true);
        source_ = std::move(source);
    }
    run_->loseHead();
    if (machine.leaves.empty()) {
        return {};
    }
    const Result<void> shown = takeSaved(live::savedIn(machine.leaves));
    run_->catchUp();
    run_->loseHead();
    isGlimpse_ = true;
    why_ = "with its variables and its time";
    return shown;
}

Result<void> Feed::openChart(const live::ChartInfo& chart, const QString& twin) {
    const Result<model::Chart> parsed = model::Chart::parse(chart.source);
    if (!parsed) {
        return failure("its chart cannot be read: " + parsed.error().message);
    }
    const QString name = QFileInfo(fromUtf8(chart.fileName)).fileName();
    file_->openBorrowed(twin.isEmpty() ? QDir(":/examples").filePath(name) : twin, *parsed);
    if (chart.hasStubs) {
        document_->setRunsWithStubs(true);
    }
    document_->finishCompiling();
    if (!document_->program()) {
        return failure("its chart does not run in this version of TickFSM");
    }
    translator_.emplace(*document_->program());
    return {};
}

Result<void> Feed::take(const live::Message& message, bool isLive) {
    if (!source_) {
        return {};
    }
    if (const auto* held = std::get_if<live::Held>(&message.body)) {
        isHeld_ = held->isHeld;
    } else if (const auto* saved = std::get_if<live::Saved>(&message.body)) {
        return takeSaved(*saved);
    } else if (!run_->hasHead()) {
        passedOver_ += isAstray() ? 1U : 0U;
    } else if (const auto* given = std::get_if<live::Given>(&message.body)) {
        return takeGiven(*given, isLive);
    } else if (const auto* proposal = std::get_if<live::Proposal>(&message.body)) {
        return takeProposal(*proposal, isLive);
    }
    return {};
}

Result<void> Feed::takeSaved(const live::Saved& saved) {
    isHeld_ = saved.isHeld;
    if (saved.isRoutine && run_->hasHead()) {
        return {};
    }
    live::Saved named;
    if (isWrittenInCode()) {
        named = live::savedIn({idFor(saved.entries.empty() ? "" : saved.entries.front().name)});
        named.ticks = saved.ticks;
        if (const Result<void> drawn = draw({named.entries.front().name}, false); !drawn) {
            return drawn;
        }
    }
    std::optional<sim::Snapshot> snapshot =
        live::Translator(*run_->program()).snapshotOf(isWrittenInCode() ? named : saved);
    if (!snapshot) {
        return misfit();
    }
    const std::uint64_t lost = saved.lostInputs + std::exchange(passedOver_, 0);
    isGlimpse_ = false;
    run_->resume(std::move(*snapshot), static_cast<std::uint32_t>(std::min<std::uint64_t>(lost, none)),
                 std::exchange(why_, "after the program loaded or replaced it"));
    return {};
}

Result<void> Feed::takeGiven(const live::Given& given, bool isLive) {
    auto replayable = translator_ ? translator_->inputOf(given, run_->head()) : std::nullopt;
    if (!replayable) {
        return misfit();
    }
    const bool isUnknown = given.kind == live::wire::Input::Send && replayable->input.subject == none;
    const Step step{std::move(replayable->input), std::move(replayable->answers), isUnknown ? "otherEvent" : ""};
    passedOver_ =
        run_->observe(step, [&](const sim::Record& record) { return live::agrees(given, record); }, isLive) ? 0 : 1;
    return {};
}

Result<void> Feed::takeProposal(const live::Proposal& proposal, bool isLive) {
    if (!isWrittenInCode()) {
        return misfit();
    }
    Step step{{.kind = sim::Input::Kind::Tick, .subject = sim::Input::noProposal}};
    if (proposal.verdict != Verdict::Unchanged) {
        const std::vector states{idFor(proposal.proposed), idFor(proposal.to)};
        if (const Result<void> drawn = draw(states, true); !drawn) {
            return drawn;
        }
        const model::Structure& structure = *run_->program()->structure;
        step.input.subject = transitionBetween(structure, run_->head().leaves.front(), structure.stateNamed(states[0]));
        if (proposal.verdict != Verdict::Accept) {
            step.answers = {proposal.verdict == Verdict::Reject ? sim::Answer{false} : structure.stateNamed(states[1])};
        }
    }
    run_->observe(step, {}, isLive);
    return {};
}

Result<void> Feed::draw(const std::vector<std::string>& states, bool connects) {
    std::shared_ptr<const model::Structure> drawn = document_->sharedStructure();
    const auto become = [&](const model::Chart& chart) { drawn = std::make_shared<const model::Structure>(chart); };
    try {
        for (const std::string& name : states) {
            if (drawn->stateNamed(name) == none) {
                become(model::addState(*drawn, name).chart);
            }
        }
        const StateId from = connects ? drawn->stateNamed(run_->program()->nameOf(run_->head().leaves.front())) : none;
        if (connects && transitionBetween(*drawn, from, drawn->stateNamed(states[0])) == none) {
            become(model::addTransition(*drawn, from, drawn->stateNamed(states[0])).chart);
        }
    } catch (const xml::NotEditable& refusal) {
        return failure(fmt::format("one of its states cannot be drawn: {}", refusal.what()));
    }
    if (drawn == document_->sharedStructure()) {
        return {};
    }
    if (drawn->states().size() + drawn->transitions().size() > mostDrawn) {
        return failure(fmt::format("it has more than {} states and transitions, which is too many to draw", mostDrawn));
    }
    // Once the user has moved something, it stays there.
    isArranged_ = isArranged_ || document_->undoStack().count() > 0;
    document_->evolve(isArranged_ ? drawn->chart()
                                  : model::place(drawn->chart(), *layout::tidy(*drawn, {layout::wholeChart(*drawn)})));
    if (file_->isOnDisk()) {
        document_->undoStack().resetClean();
    }
    return document_->program() ? Result<void>{} : misfit();
}

} // namespace tickfsm::app
