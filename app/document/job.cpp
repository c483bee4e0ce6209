#include "app/document/job.hpp"

#include <atomic>

namespace tickfsm::app {

struct Job::Task {
    Work work;
    Finish finish;
    std::atomic<bool> isWanted = true;
    std::atomic<bool> isDone = false;
    std::atomic<int> percent = 0;
};

Job::Job() {
    connect(this, &Job::advanced, this, &Job::lookAtTask, Qt::QueuedConnection);
}

Job::~Job() {
    disconnect();
    cancel();
    worker_ = {}; // This waits for it.
}

void Job::start(bool isQuick, Work work) {
    cancel();
    if (isQuick) {
        work([](double) { return true; })();
        return;
    }
    task_ = std::make_shared<Task>();
    task_->work = std::move(work);
    {
        const std::scoped_lock lock(mutex_);
        waiting_ = task_;
        if (!std::exchange(isWorking_, true)) {
            worker_ = std::async(std::launch::async, [this] {
                while (const std::shared_ptr<Task> task = takeWaiting()) {
                    run(*task);
                }
            });
        }
    }
    emit progressed(0);
}

std::shared_ptr<Job::Task> Job::takeWaiting() {
    const std::scoped_lock lock(mutex_);
    isWorking_ = waiting_ != nullptr;
    return std::exchange(waiting_, nullptr);
}

// NOLINTNEXTLINE(bugprone-exception-escape): a future would swallow it, and the job would never end.
void Job::run(Task& task) noexcept {
    if (!task.isWanted) {
        return;
    }
    task.finish = task.work([&](double share) {
        if (const auto percent = static_cast<int>(100 * share); task.percent.exchange(percent) != percent) {
            emit advanced(QPrivateSignal());
        }
        return task.isWanted.load();
    });
    task.isDone = true;
    emit advanced(QPrivateSignal());
}

void Job::cancel() {
    if (const std::shared_ptr<Task> task = std::exchange(task_, nullptr)) {
        task->isWanted = false;
        emit stopped();
    }
}

void Job::wait() {
    if (task_) {
        worker_.wait();
        lookAtTask();
    }
}

void Job::lookAtTask() {
    if (task_ && task_->isDone) {
        const std::shared_ptr<Task> task = std::exchange(task_, nullptr);
        emit stopped();
        task->finish();
    } else if (task_) {
        emit progressed(task_->percent);
    }
}

} // namespace tickfsm::app
