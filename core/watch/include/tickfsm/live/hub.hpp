// Where the machines' threads and the link's own thread meet. Nobody holds its lock during a system call.
#pragma once

#include <tickfsm/live/wire.hpp>

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace tickfsm::live::detail {

/// The chart of an exported machine.
struct Chart {
    const char* fileName;
    bool hasStubs;
    const std::string_view* lines;
    std::size_t lineCount;
};

/// What other threads may know of one machine.
struct Port {
    static constexpr std::uint64_t noGlimpse = ~std::uint64_t{0};

    /// Whether an input has more to do than run. This is all that is looked at while nobody is attached.
    std::atomic<bool> needsAttention{false};
    std::atomic<bool> hasMail{false};
    /// Where the machine is, for an editor that attaches between two inputs.
    std::atomic<std::uint64_t> glimpse{noGlimpse};

    std::uint32_t id = 0;
    std::string name;
    /// Null for a machine that is written in code.
    const Chart* chart = nullptr;
    /// Writes the names of the leaves that a glimpse stands for.
    std::function<void(std::uint64_t, wire::Writer&)> describe;

    // Under the hub's lock.
    std::vector<wire::Command> mail;
    bool wantsIntroduction = false;
};

class Hub {
public:
    /// Past this, records are dropped. The link's thread holds as much again.
    static constexpr std::size_t mostBytes = std::size_t{8} << 20U;
    static constexpr std::size_t mostMail = 256;

    /// Is set before any machine joins. It is called when the buffer is full, and must empty that.
    std::function<void()> makeRoom;

    void join(Port& port) {
        const std::scoped_lock lock(mutex_);
        port.id = ++lastId_;
        ports_[port.id] = &port;
        isListNew_ = true;
        if (port.chart != nullptr &&
            chartIds_.try_emplace(port.chart, static_cast<std::uint32_t>(chartIds_.size() + 1)).second) {
            newCharts_.push_back(port.chart);
        }
        if (makeRoom) { // A recording has every machine, however soon it goes.
            introduce(port, records_);
            post(port, {wire::Kind::Watch});
        }
    }

    void leave(const Port& port) {
        const std::scoped_lock lock(mutex_);
        ports_.erase(port.id);
        isListNew_ = true;
    }

    /// False if it has been dropped.
    bool add(std::string_view record) {
        std::unique_lock<std::mutex> lock(mutex_);
        if (records_.bytes().size() + record.size() > mostBytes) {
            if (!makeRoom) {
                isFull_.store(true, std::memory_order_relaxed);
                return false;
            }
            lock.unlock();
            makeRoom();
            lock.lock();
        }
        records_.raw(record);
        return true;
    }

    [[nodiscard]] bool isFull() const { return isFull_.load(std::memory_order_relaxed); }

    std::vector<wire::Command> takeMail(Port& port) {
        const std::scoped_lock lock(mutex_);
        port.hasMail.store(false, std::memory_order_relaxed);
        return std::exchange(port.mail, {});
    }

    /// For when a machine is no longer watched.
    void rest(Port& port) {
        const std::scoped_lock lock(mutex_);
        port.needsAttention.store(!port.mail.empty(), std::memory_order_relaxed);
    }

    /// False if the machine has more waiting than it should. One that has gone is no fault of the editor's.
    bool deliver(const wire::Command& command) {
        const std::scoped_lock lock(mutex_);
        const auto found = ports_.find(command.machine);
        if (found == ports_.end()) {
            return true;
        }
        Port& port = *found->second;
        if (command.kind == wire::Kind::Watch && !std::exchange(port.wantsIntroduction, true)) {
            toIntroduce_.push_back(port.id);
        }
        post(port, command);
        return port.mail.size() <= mostMail;
    }

    /// Lets go of every machine, and forgets what the editor has been told.
    void startOver() {
        const std::scoped_lock lock(mutex_);
        for (const auto& [id, port] : ports_) {
            port->wantsIntroduction = false;
            if (port->needsAttention.load(std::memory_order_relaxed)) {
                post(*port, {wire::Kind::Unwatch});
            }
        }
        toIntroduce_.clear();
        newCharts_.clear();
        for (const auto& [chart, id] : chartIds_) {
            newCharts_.push_back(chart);
        }
        isListNew_ = true;
        records_.clear();
    }

    /// Moves what is to be sent into these two, which are empty. The news goes first.
    void collect(wire::Writer& news, wire::Writer& records) {
        std::unique_lock<std::mutex> lock(mutex_);
        std::vector<std::pair<const Chart*, std::uint32_t>> charts;
        for (const Chart* chart : std::exchange(newCharts_, {})) {
            charts.emplace_back(chart, chartIds_[chart]);
        }
        wire::Writer machines;
        if (std::exchange(isListNew_, false) && !makeRoom) {
            machines.begin(wire::Kind::List, 0);
            for (const auto& [id, port] : ports_) {
                machines.put(id).text(port->name);
            }
            machines.end();
        }
        for (const std::uint32_t id : std::exchange(toIntroduce_, {})) {
            if (const auto found = ports_.find(id); found != ports_.end()) {
                introduce(*found->second, machines);
            }
        }
        std::swap(records, records_);
        isFull_.store(false, std::memory_order_relaxed);
        lock.unlock();

        for (const auto& [chart, id] : charts) {
            news.begin(wire::Kind::Chart, id).text(chart->fileName).put(chart->hasStubs);
            for (std::size_t line = 0; line < chart->lineCount; ++line) {
                news.text(chart->lines[line]);
            }
            news.end();
        }
        news.raw(machines.bytes());
    }

private:
    static void post(Port& port, wire::Command command) {
        if (command.kind == wire::Kind::Unwatch) {
            port.mail.clear();
        }
        port.mail.push_back(std::move(command));
        port.hasMail.store(true, std::memory_order_relaxed);
        port.needsAttention.store(true, std::memory_order_relaxed);
    }

    void introduce(Port& port, wire::Writer& out) {
        port.wantsIntroduction = false;
        out.begin(wire::Kind::Machine, port.id).text(port.name).put(port.chart != nullptr ? chartIds_[port.chart] : 0U);
        if (const std::uint64_t glimpse = port.glimpse.load(std::memory_order_relaxed); glimpse != Port::noGlimpse) {
            port.describe(glimpse, out);
        }
        out.end();
    }

    std::mutex mutex_;
    wire::Writer records_;
    std::atomic<bool> isFull_{false};
    std::map<std::uint32_t, Port*> ports_;
    std::uint32_t lastId_ = 0;
    bool isListNew_ = true;
    std::vector<std::uint32_t> toIntroduce_;
    std::map<const Chart*, std::uint32_t> chartIds_;
    std::vector<const Chart*> newCharts_;
};

} // namespace tickfsm::live::detail
