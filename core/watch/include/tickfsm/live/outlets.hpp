// The two places that a hub's records can go: a socket for the editor, and a file.
#pragma once

#include <tickfsm/live/hub.hpp>
#include <tickfsm/live/platform.hpp>

#include <array>
#include <chrono>
#include <thread>

namespace tickfsm::live::detail {

/// The longest that a record waits in the program.
inline constexpr int flushMilliseconds = 4;

inline void writeOpening(wire::Writer& out, std::string_view program, bool allowsControl, bool isTaken = false) {
    out.greeting().begin(wire::Kind::Program, platform::processId()).text(program).put(allowsControl, isTaken).end();
}

/// Serves one editor at a time.
class Server {
public:
    Server(Hub& hub, std::string program, bool allowsControl)
        : hub_(&hub), program_(std::move(program)), allowsControl_(allowsControl) {
        static std::atomic<int> links{0};
        if (const std::string folder = platform::privateFolder(); !folder.empty()) {
            path_ = folder + '/' + std::to_string(platform::processId()) + '-' + std::to_string(++links) + ".link";
            listener_ = platform::Socket::listeningAt(path_);
        }
    }
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// What is left is sent if the editor takes it promptly.
    ~Server() {
        std::remove(path_.c_str());
        for (int tries = 0; tries < 25 && editor_.isOpen() && send() && !unsent_.empty(); ++tries) {
            editor_.wait(flushMilliseconds, true);
        }
        hub_->startOver();
    }

    [[nodiscard]] bool isListening() const { return listener_.isOpen(); }

    /// Returns within some milliseconds.
    void serve() {
        constexpr int idleMilliseconds = 50;
        editor_.isOpen() ? editor_.wait(flushMilliseconds, !unsent_.empty()) : listener_.wait(idleMilliseconds);
        if (editor_.isOpen() && !(receive() && send())) {
            editor_ = {};
            hub_->startOver();
        }
        if (platform::Socket caller = listener_.accept(); caller.isOpen()) {
            welcome(std::move(caller));
        }
    }

private:
    void welcome(platform::Socket caller) {
        wire::Writer opening;
        writeOpening(opening, program_, allowsControl_, editor_.isOpen());
        if (caller.write(opening.bytes()) == opening.bytes().size() && !editor_.isOpen()) {
            editor_ = std::move(caller);
            commands_ = wire::Splitter(wire::longestFromEditor);
            unsent_ = {};
            records_.clear();
            hub_->startOver();
        }
    }

    // These are false if the connection is to end.

    bool receive() {
        std::array<char, wire::longestFromEditor / 4> bytes{};
        const std::optional<std::size_t> count = editor_.read(bytes.data(), bytes.size());
        commands_.add({bytes.data(), count.value_or(0)});
        while (const std::optional<wire::Frame> frame = commands_.next()) {
            const std::optional<wire::Command> command = wire::Command::from(*frame);
            if (!command || (command->kind > wire::Kind::Unwatch && !allowsControl_) || !hub_->deliver(*command)) {
                return false;
            }
        }
        return count && commands_.problem() == wire::Splitter::Problem::NotAny;
    }

    bool send() {
        if (unsent_.empty() && commands_.theirVersion() == wire::version) {
            outgoing_.clear();
            records_.clear();
            hub_->collect(outgoing_, records_);
            unsent_ = outgoing_.bytes().empty() ? records_.bytes() : outgoing_.raw(records_.bytes()).bytes();
        }
        const std::optional<std::size_t> count = unsent_.empty() ? 0 : editor_.write(unsent_);
        unsent_.remove_prefix(count.value_or(0));
        return count.has_value();
    }

    Hub* hub_;
    std::string program_;
    bool allowsControl_;
    std::string path_;
    platform::Socket listener_;
    platform::Socket editor_;
    wire::Splitter commands_{wire::longestFromEditor};
    wire::Writer outgoing_;
    wire::Writer records_;
    /// In one of those two.
    std::string_view unsent_;
};

/// A recording drops nothing: where its thread falls behind, the machine's own thread writes.
class Recorder {
public:
    Recorder(Hub& hub, std::string_view program, const std::string& path)
        : hub_(&hub), file_(std::fopen(path.c_str(), "wb")) {
        writeOpening(news_, program, false);
        flush();
    }

    [[nodiscard]] bool isWriting() {
        const std::scoped_lock lock(mutex_);
        return file_ != nullptr;
    }

    void flush() {
        const std::scoped_lock lock(mutex_);
        hub_->collect(news_, records_);
        for (wire::Writer* part : {&news_, &records_}) {
            const std::string_view bytes = part->bytes();
            if (file_ && !bytes.empty() &&
                (std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) != 1 || std::fflush(file_.get()) != 0)) {
                file_.reset();
            }
            part->clear();
        }
    }

    /// For when machines outlive their link.
    void close() {
        flush();
        const std::scoped_lock lock(mutex_);
        file_.reset();
    }

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    Hub* hub_;
    std::mutex mutex_;
    std::unique_ptr<std::FILE, Close> file_;
    wire::Writer news_;
    wire::Writer records_;
};

} // namespace tickfsm::live::detail
