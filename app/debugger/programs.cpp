#include "app/debugger/programs.hpp"

#include <algorithm>
#include <ranges>

namespace tickfsm::app {

constexpr int pollMilliseconds = 15;
constexpr int pollsBetweenLooks = 16;

Programs::Programs() {
    timer_.setInterval(pollMilliseconds);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &Programs::poll);
}

void Programs::want(const QObject& who, const std::string& path) {
    if (wishes_.insert_or_assign(&who, path).second) {
        connect(&who, &QObject::destroyed, this, [this, &who] { forget(who); });
    }
    untilLooking_ = 0;
    timer_.start();
}

void Programs::forget(const QObject& who) {
    wishes_.erase(&who);
    who.disconnect(SIGNAL(destroyed(QObject*)), this);
    untilLooking_ = 0;
}

live::Connection* Programs::open(const std::string& path) const {
    const auto found = connections_.find(path);
    return found != connections_.end() && found->second->isOpen() ? found->second.get() : nullptr;
}

void Programs::poll() {
    if (untilLooking_-- == 0) {
        untilLooking_ = pollsBetweenLooks;
        look();
    }
    bool isChanged = false;
    for (const auto& entry : connections_) {
        const std::size_t revision = entry.second->revision();
        entry.second->poll([&](const live::Message& message) { emit received(entry.first, message); });
        isChanged = isChanged || entry.second->revision() != revision;
    }
    emit polled();
    if (isChanged) {
        emit changed();
    }
}

/// One that has failed is not tried again for as long as it stays wanted, unless that was for another window.
void Programs::look() {
    const auto isWanted = [this](const std::string& path) {
        return std::ranges::count(std::views::values(wishes_), path) > 0;
    };
    const std::vector<std::string> paths = isWanted({}) ? live::findPrograms() : std::vector<std::string>{};
    std::size_t changes = std::erase_if(connections_, [&](const auto& entry) {
        const auto& [path, connection] = entry;
        return connection->isOpen() ? !isWanted({}) && !isWanted(path)
                                    : connection->problem().empty() || !std::ranges::binary_search(paths, path);
    });
    for (const std::string& path : paths) {
        if (const auto known = connections_.find(path);
            known == connections_.end() || known->second->program().isTaken) {
            connections_[path] = std::make_unique<live::Connection>(path);
            ++changes;
        }
    }
    if (wishes_.empty()) {
        timer_.stop();
    }
    if (changes > 0) {
        emit changed();
    }
}

} // namespace tickfsm::app
