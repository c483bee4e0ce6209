#include "app/document/job.hpp"

#include <atomic>

namespace tickfsm::app {

struct Job::Task {
    std::atomic<bool> isWanted = true;
    int percent = -1;
    Finish finish;
};

Job::~Job() {
    disconnect();
    cancel();
    thread_.waitForDone();
}

void Job::start(bool isQuick, Work work) {
    cancel();
    if (isQuick) {
        work([](double) { return true; })();
        return;
    }
    task_ = std::make_shared<Task>();
    thread_.start([this, task = task_, work = std::move(work)] {
        task->finish = work([&](double share) {
            if (const auto percent = static_cast<int>(100 * share); std::exchange(task->percent, percent) != percent) {
                QMetaObject::invokeMethod(this, [this, task, percent] {
                    if (task == task_) {
                        emit progressed(percent);
                    }
                });
            }
            return task->isWanted.load();
        });
        QMetaObject::invokeMethod(this, [this, task] { finish(task); });
    });
    emit progressed(0);
}

void Job::cancel() {
    if (const std::shared_ptr<Task> task = std::exchange(task_, nullptr)) {
        task->isWanted = false;
        thread_.clear();
        emit stopped();
    }
}

void Job::wait() {
    if (const std::shared_ptr<Task> task = task_) {
        thread_.waitForDone();
        finish(task);
    }
}

void Job::finish(const std::shared_ptr<Task>& task) {
    if (task == task_) {
        task_.reset();
        emit stopped();
        task->finish();
    }
}

} // namespace tickfsm::app
