#pragma once

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <memory>

namespace tickfsm::app {

/// Work on another thread, of which only the latest counts. Charts are values, so the work needs no locks.
class Job : public QObject {
    Q_OBJECT

public:
    /// Is told the share that is done, and says whether the result is still wanted.
    using Progress = std::function<bool(double)>;
    /// What is left to do on the main thread.
    using Finish = std::function<void()>;
    using Work = std::function<Finish(const Progress&)>;

    Job() { thread_.setMaxThreadCount(1); }
    ~Job() override;

    /// Work that `isQuick` is done at once, on this thread, so that nothing flickers.
    void start(bool isQuick, Work work);
    void cancel();
    /// Blocks until the work has finished.
    void wait();
    [[nodiscard]] bool isRunning() const { return task_ != nullptr; }

signals:
    void progressed(int percent);
    /// It has finished, or was cancelled.
    void stopped();

private:
    struct Task;

    void finish(const std::shared_ptr<Task>& task);

    std::shared_ptr<Task> task_;
    QThreadPool thread_;
};

} // namespace tickfsm::app
