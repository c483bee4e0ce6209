#pragma once

#include <QObject>

#include <functional>
#include <future>
#include <memory>
#include <mutex>

namespace tickfsm::app {

/// Work on another thread, of which only the latest counts. Charts are values, so the work needs no locks.
/// It is handed over with the standard library's means, as ThreadSanitizer cannot see Qt's.
class Job : public QObject {
    Q_OBJECT

public:
    /// Is told the share that is done, and says whether the result is still wanted.
    using Progress = std::function<bool(double)>;
    /// What is left to do on the main thread.
    using Finish = std::function<void()>;
    using Work = std::function<Finish(const Progress&)>;

    Job();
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
    /// From the other thread: there is something to look at.
    void advanced(QPrivateSignal);

private:
    struct Task;

    // On the other thread.
    std::shared_ptr<Task> takeWaiting();
    void run(Task& task) noexcept;

    void lookAtTask();

    std::shared_ptr<Task> task_;
    std::mutex mutex_;
    // Under the mutex.
    std::shared_ptr<Task> waiting_;
    bool isWorking_ = false;
    std::future<void> worker_;
};

} // namespace tickfsm::app
