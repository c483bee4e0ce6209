#include "app/debugger/checking.hpp"

#include "app/document/qt_text.hpp"
#include "core/analysis/checks.hpp"
#include "core/analysis/way.hpp"
#include "core/model/geometry.hpp"

namespace tickfsm::app {

using analysis::Finding;

Checking::Checking(Document& document, Run& run, Transport& transport)
    : document_(&document), run_(&run), transport_(&transport) {
    connect(document_, &Document::compiled, this, &Checking::check);
    connect(run_, &Run::changed, this, [this] {
        if (run_->isRemote() != wasRemote_) {
            check();
        }
    });
    check();
}

void Checking::check() {
    // A chart that a program in code is drawing of itself is not all there yet.
    wasRemote_ = run_->isRemote();
    const ProgramPtr program = wasRemote_ ? nullptr : document_->program();
    if (program && program_ && model::differOnlyInLooks(program_->structure->chart(), program->structure->chart())) {
        checking_.cancel();
        return;
    }
    exploring_.cancel();
    checking_.start(!program || document_->isSmall(), [this, program](const Job::Progress&) -> Job::Finish {
        return [this, program, warnings = program ? analysis::check(*program) : analysis::Findings()] {
            program_ = program;
            warnings_ = warnings;
            verification_.reset();
            gather();
        };
    });
}

void Checking::gather() {
    findings_ = verification_ ? verification_->findings.listed() : std::vector<Finding>{};
    const std::size_t verified = findings_.size();
    for (const Finding& warning : warnings_.listed()) {
        const auto isSame = [&warning](const Finding& each) {
            return each.code == warning.code && each.element == warning.element;
        };
        const auto end = findings_.begin() + static_cast<std::ptrdiff_t>(verified);
        if (const auto same = std::find_if(findings_.begin(), end, isSame); same == end) {
            findings_.push_back(warning);
        } else { // The warning knows the cause.
            same->message = warning.message;
            same->fix = warning.fix;
        }
    }
    emit changed();
}

std::size_t Checking::count() const {
    const auto unlisted = [](const analysis::Findings& findings) {
        return findings.count() - findings.listed().size();
    };
    return findings_.size() + std::max(unlisted(warnings_), verification_ ? unlisted(verification_->findings) : 0);
}

bool Checking::isReady() {
    document_->finishCompiling();
    checking_.wait();
    if (run_->isRemote()) {
        emit document_->noted(tr("This tab shows a real program. Choose Simulate from here first, or open its chart."));
    } else if (!program_) {
        emit document_->noted(tr("The chart cannot be explored until its errors are fixed."));
    }
    return program_ && !run_->isRemote();
}

void Checking::verify(bool hostWrites) {
    if (!isReady()) {
        return;
    }
    exploring_.start(false, [this, program = program_, hostWrites](const Job::Progress& progress) -> Job::Finish {
        return [this, verified = analysis::verify(*program, {.hostWrites = hostWrites}, progress)] {
            verification_ = verified;
            wasVerified_ = true;
            gather();
            emit document_->noted(oneLine(verified.coverage));
        };
    });
}

void Checking::showWayTo(Key element) {
    if (!isReady() || !program_->structure->has(element)) {
        return;
    }
    exploring_.start(false, [this, program = program_, element](const Job::Progress& progress) -> Job::Finish {
        const StateId state = program->structure->stateOf(element);
        const analysis::Way way =
            state != none
                ? analysis::wayToState(*program, state, {}, progress)
                : analysis::wayToTransition(*program, program->structure->transitionOf(element), {}, progress);
        return [this, way] {
            if (way.witness && load(*way.witness)) {
                run_->goTo(0);
                transport_->playHistory();
            }
            emit document_->noted(oneLine(way.account));
        };
    });
}

std::optional<Result<void>> Checking::load(const analysis::Witness& witness) {
    transport_->setPlaying(false);
    const ProgramPtr then = program_;
    return isReady() && program_ == then ? std::optional{run_->load(witness.inputs)} : std::nullopt;
}

void Checking::open(const analysis::Witness& witness) {
    if (const std::optional<Result<void>> played = load(witness)) {
        run_->follow();
        document_->seek(program_->structure->keyOf(run_->snapshot().leaves.front()));
        emit document_->noted(tr("At the end of the scenario%1. Back steps through it.")
                                  .arg(*played ? QString() : ": " + oneLine(played->error().message)));
    }
}

void Checking::edit(const QString& name, const Document::Edit& edit) {
    // In a large chart, findings outlive an edit by a moment.
    if (program_ && model::differOnlyInLooks(program_->structure->chart(), document_->chart())) {
        document_->edit(name, edit);
    }
}

void Checking::fix(const Finding& finding) {
    edit(oneLine(finding.fix->name), Document::Edit(finding.fix->apply));
}

void Checking::allow(const Finding& finding) {
    edit(tr("Allow a warning"), [finding](const model::Structure& now) { return analysis::allow(now, finding); });
}

} // namespace tickfsm::app
