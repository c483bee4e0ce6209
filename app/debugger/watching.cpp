#include "app/debugger/watching.hpp"

#include "app/document/qt_text.hpp"
#include "core/model/geometry.hpp"

#include <QFile>
#include <QFileInfo>

namespace tickfsm::app {

using Kind = live::wire::Kind;

Watching::Watching(Document& document, ChartFile& file, const Breakpoints& breakpoints, Run& run)
    : document_(&document), file_(&file), breakpoints_(&breakpoints), run_(&run), feed_(document, file, run) {
    connect(breakpoints_, &Breakpoints::changed, this, &Watching::sendBreakpoints);
    connect(run_, &Run::stopped, this, [this] { setHeld(true); });
}

Watching::~Watching() {
    letGo();
}

void Watching::attach(Programs& programs, const std::string& path, const live::Listed& machine, FindFile findFile) {
    programs_ = &programs;
    findFile_ = std::move(findFile);
    machine_ = machine;
    connect(&programs, &Programs::received, this, &Watching::receive);
    connect(&programs, &Programs::changed, this, &Watching::followPrograms);
    connect(&programs, &Programs::polled, this, [this] {
        if (std::exchange(hasNews_, false)) {
            run_->catchUp();
        }
    });
    feed_.expect("on attaching");
    subscribe(path, machine.id);
}

void Watching::subscribe(const std::string& path, std::uint32_t machine) {
    path_ = path;
    machine_.id = machine;
    program_ = programs_->open(path)->program();
    const std::vector<std::string> running = live::findPrograms();
    siblings_ = {running.begin(), running.end()};
    siblings_.erase(path);
    programs_->want(*this, path);
    setPhase(Phase::Attached);
    send({Kind::Watch});
}

void Watching::receive(const std::string& path, const live::Message& message) {
    if (!isAttachedTo(path, message.subject)) {
        return;
    }
    const auto before = std::tuple(feed_.isHeld(), feed_.isGlimpse(), feed_.isAstray());
    hasNews_ = true;
    if (const Result<void> taken = take(message, programs_->open(path)->charts()); !taken) {
        letGo();
        setPhase(Phase::Failed, oneLine(taken.error().message));
        return;
    }
    const bool isIntroduction = std::holds_alternative<live::Introduction>(message.body);
    if (isIntroduction) {
        sendBreakpoints();
    }
    if (feed_.isAstray() && !std::get<2>(before)) {
        send({Kind::Watch}); // That brings a snapshot.
    }
    if (isIntroduction || before != std::tuple(feed_.isHeld(), feed_.isGlimpse(), feed_.isAstray())) {
        emit changed();
    }
}

Result<void> Watching::take(const live::Message& message, const std::map<std::uint32_t, live::ChartInfo>& charts) {
    const auto* machine = std::get_if<live::Introduction>(&message.body);
    if (machine == nullptr) {
        return feed_.take(message, phase_ == Phase::Attached);
    }
    if (feed_.isAstray() && phase_ == Phase::Attached) {
        return {};
    }
    const auto chart = charts.find(machine->chart);
    if (chart == charts.end()) {
        return machine->chart == 0 ? feed_.introduce(*machine, nullptr, {}, *this) : failure("its chart is missing");
    }
    const std::optional<OpenFile> twin = findFile_(QFileInfo(fromUtf8(chart->second.fileName)).fileName());
    return feed_.introduce(*machine, &chart->second, twin ? twin->path : "", *this);
}

void Watching::followPrograms() {
    const live::Connection* own = programs_->open(path_);
    if (phase_ == Phase::Attached &&
        (own == nullptr || std::ranges::count(own->machines(), machine_.id, &live::Listed::id) == 0)) {
        const auto ended = programs_->all().find(path_);
        const std::string problem = ended != programs_->all().end() ? ended->second->problem() : "";
        programs_->want(*this);
        feed_.forgetPlace("after the program started it again");
        setPhase(Phase::Waiting, oneLine(problem));
    }
    for (const auto& [path, connection] : programs_->all()) {
        const auto same = std::ranges::find(connection->machines(), machine_.name, &live::Listed::name);
        if (phase_ == Phase::Waiting && connection->program().name == program_.name && !siblings_.contains(path) &&
            same != connection->machines().end()) {
            subscribe(path, same->id);
        }
    }
}

Result<void> Watching::openRecording(const QString& path, FindFile findFile, std::uint32_t machine) {
    constexpr qint64 bytesAtOnce = qint64{1} << 20U;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) {
        return failure("cannot read the file: " +
                       (QFileInfo::exists(path) ? file.errorString().toStdString() : "No such file"));
    }
    findFile_ = std::move(findFile);
    recording_ = path;
    recorded_.clear();
    feed_.forgetChart();
    feed_.expect("where the recording begins");
    std::map<std::uint32_t, live::ChartInfo> charts;
    Result<void> taken;
    const auto onMessage = [&](live::Message message) {
        if (auto* program = std::get_if<live::ProgramInfo>(&message.body)) {
            program_ = std::move(*program);
        } else if (auto* chart = std::get_if<live::ChartInfo>(&message.body)) {
            charts[message.subject] = std::move(*chart);
        } else {
            machine = noteIntroduction(message, machine);
            taken = taken && message.subject == machine ? take(message, charts) : taken;
        }
    };
    live::Decoder decoder;
    Result<void> read;
    while (read && !file.atEnd()) {
        read = decoder.add(file.read(bytesAtOnce).toStdString(), onMessage);
    }
    if (!run_->isRemote()) {
        return read.and_then([&] { return taken; }).and_then([] {
            return Result<void>(failure("this recording has no machine in it"));
        });
    }
    const Result<void> whole = taken.and_then([&] { return read; });
    const QString cut = decoder.isCutShort() ? tr("It was cut short, and is shown up to its last whole record.") : "";
    setPhase(Phase::Recorded, whole ? cut : tr("It is shown only up to where %1.").arg(oneLine(whole.error().message)));
    run_->catchUp();
    run_->follow();
    return {};
}

std::uint32_t Watching::noteIntroduction(const live::Message& message, std::uint32_t wanted) {
    const auto* introduced = std::get_if<live::Introduction>(&message.body);
    if (introduced == nullptr) {
        return wanted;
    }
    recorded_.push_back({message.subject, introduced->name});
    if (wanted != 0 && wanted != message.subject) {
        return wanted;
    }
    machine_ = recorded_.back();
    return machine_.id;
}

void Watching::turnTo(std::uint32_t machine) {
    if (const Result<void> opened = openRecording(QString(recording_), FindFile(findFile_), machine); !opened) {
        emit document_->noted(oneLine(opened.error().message));
    }
}

void Watching::stop() {
    letGo();
    document_->setFrozen(false);
    feed_.forgetChart();
    recorded_.clear();
    setPhase(Phase::Off);
    run_->setRemote(nullptr);
}

void Watching::letGo() {
    if (programs_ != nullptr) {
        send({Kind::Unwatch});
        programs_->forget(*this);
        programs_->disconnect(this);
        programs_ = nullptr;
    }
}

void Watching::setPhase(Phase phase, const QString& problem) {
    phase_ = phase;
    problem_ = problem;
    emit changed();
    emit run_->changed();
}

bool Watching::takesInput() const {
    return phase_ == Phase::Attached && program_.allowsControl;
}

void Watching::setHeld(bool isHeld) {
    if (takesInput()) {
        send({isHeld ? Kind::Hold : Kind::Release});
    }
    if (!isHeld) {
        run_->follow();
    }
}

void Watching::give(const sim::Input& input) {
    const bool isQuery =
        input.kind == sim::Input::Kind::Set && run_->program()->symbols.variables[input.subject].isQuery;
    if (input.kind == sim::Input::Kind::Tick) {
        send({Kind::Step});
    } else if (isQuery || feed_.isWrittenInCode()) {
        emit document_->noted(isQuery ? tr("The program's own delegate answers its queries.")
                                      : tr("A machine that is written in code can only be held and stepped."));
    } else {
        send(feed_.commandFor(input));
    }
}

void Watching::send(live::wire::Command command) {
    if (live::Connection* connection = phase_ == Phase::Attached ? programs_->open(path_) : nullptr) {
        command.machine = machine_.id;
        connection->send(command);
    }
}

/// The program holds its machine right at these. The others are noticed here, a frame or two later.
void Watching::sendBreakpoints() {
    constexpr std::size_t mostSent = 64;
    live::wire::Command command{Kind::Breakpoints};
    for (const Breakpoint& each : breakpoints_->all()) {
        const StateId state = document_->structure().stateOf(each.subject);
        if (!each.isOn || !each.condition.empty()) {
            continue;
        }
        if (each.kind == Breakpoint::Kind::Verdict && each.verdict != Verdict::Unchanged) {
            command.verdicts |= static_cast<std::uint8_t>(1U << (static_cast<unsigned>(each.verdict) - 1));
        } else if (each.kind <= Breakpoint::Kind::Leave && state != none && command.states.size() < mostSent) {
            command.states.push_back(
                {each.kind == Breakpoint::Kind::Enter, document_->structure().nameOf(state).substr(0, 1000)});
        }
    }
    if (takesInput()) {
        send(command);
    }
}

QString Watching::describe() const {
    const QString machine = tr("%1 in %2").arg(oneLine(machine_.name), oneLine(program_.name));
    switch (phase_) {
    case Phase::Recorded: return tr("A recording of %1, from %2").arg(machine, QFileInfo(recording_).fileName());
    case Phase::Waiting: return tr("%1 has gone. It is attached again when it comes back.").arg(machine);
    case Phase::Failed: return tr("%1 cannot be shown.").arg(machine);
    default: break;
    }
    if (isHeld()) {
        return tr("%1 is held: Tick steps it, and Play lets it go.").arg(machine);
    }
    if (run_->isInPast()) {
        return tr("%1, as it was. The program runs on.").arg(machine);
    }
    if (feed_.isGlimpse() && !feed_.isWrittenInCode()) {
        return tr("%1, live. Its variables and its time come with its next input.").arg(machine);
    }
    return (program_.allowsControl ? tr("%1, live") : tr("%1, live. The program allows no control.")).arg(machine);
}

QString Watching::warning() const {
    QStringList parts{phase_ == Phase::Recorded || problem_.isEmpty() ? problem_ : tr("The reason: %1.").arg(problem_)};
    const std::optional<OpenFile> twin =
        findFile_ && run_->isRemote() && !feed_.isWrittenInCode() ? findFile_(file_->fileName()) : std::nullopt;
    if (twin && !model::differOnlyInLooks(document_->chart(), twin->chart.following(document_->chart()))) {
        parts += tr("It was built from another version of %1 than the one that you have open.").arg(file_->fileName());
    }
    parts.removeAll(QString());
    return parts.join(' ');
}

} // namespace tickfsm::app
