#pragma once

#include "app/debugger/feed.hpp"
#include "app/debugger/programs.hpp"

#include <QPointer>

#include <set>

namespace tickfsm::app {

/// A session that shows a machine of a real program, live or from a recording, in place of a simulation.
class Watching : public QObject, public Run::Remote {
    Q_OBJECT

public:
    enum class Phase : std::uint8_t { Off, Attached, Waiting, Recorded, Failed };

    struct OpenFile {
        QString path;
        model::Chart chart;
    };
    /// The chart of this file name that the user has open, if any.
    using FindFile = std::function<std::optional<OpenFile>(const QString& name)>;

    Watching(Document& document, ChartFile& file, const Breakpoints& breakpoints, Run& run);
    ~Watching() override;

    void attach(Programs& programs, const std::string& path, const live::Listed& machine, FindFile findFile);
    /// With no `machine`, the first. On failure the session is as it was, unless the machine's chart was reached.
    Result<void> openRecording(const QString& path, FindFile findFile, std::uint32_t machine = 0);
    /// Another of the recording's machines.
    void turnTo(std::uint32_t machine);
    /// The chart and the history stay, as those of a simulation.
    void stop();

    [[nodiscard]] bool takesInput() const override;
    void give(const sim::Input& input) override;
    void setHeld(bool isHeld);

    [[nodiscard]] Phase phase() const { return phase_; }
    [[nodiscard]] bool isHeld() const { return phase_ == Phase::Attached && feed_.isHeld(); }
    [[nodiscard]] bool isAttachedTo(const std::string& path, std::uint32_t machine) const {
        return phase_ == Phase::Attached && path == path_ && machine == machine_.id;
    }
    [[nodiscard]] const std::string& machineName() const { return machine_.name; }
    /// Those of a recording.
    [[nodiscard]] const live::List& machines() const { return recorded_; }
    /// What is being watched and how, in a sentence or two.
    [[nodiscard]] QString describe() const;
    /// Empty unless there is something that the user should not overlook.
    [[nodiscard]] QString warning() const;

signals:
    void changed();

private:
    void send(live::wire::Command command);
    void sendBreakpoints();
    void subscribe(const std::string& path, std::uint32_t machine);
    void receive(const std::string& path, const live::Message& message);
    Result<void> take(const live::Message& message, const std::map<std::uint32_t, live::ChartInfo>& charts);
    /// Lists the machine that the message introduces, if any. Returns the one to show: `wanted`, or for 0 the first.
    std::uint32_t noteIntroduction(const live::Message& message, std::uint32_t wanted);
    void followPrograms();
    void letGo();
    void setPhase(Phase phase, const QString& problem = {});

    Document* document_;
    const ChartFile* file_;
    const Breakpoints* breakpoints_;
    Run* run_;
    Feed feed_;
    FindFile findFile_;
    Phase phase_ = Phase::Off;
    QString problem_;
    live::ProgramInfo program_;
    live::Listed machine_;

    QPointer<Programs> programs_;
    std::string path_;
    /// Other copies of the program that were running when it was attached. Its successor is none of those.
    std::set<std::string> siblings_;
    bool hasNews_ = false;

    QString recording_;
    live::List recorded_;
};

} // namespace tickfsm::app
