#pragma once

#include <tickfsm/live/outlets.hpp>

namespace tickfsm::live {

/// A program's way to the editor, or to a recording. It has a thread of its own, which never touches a machine.
class Link {
public:
    /// Waits for the editor on a socket that only this user can open.
    explicit Link(std::string program, Control control = Control::Denied)
        : server_(std::in_place, *hub_, std::move(program), control == Control::Allowed) {
        if (server_->isListening()) {
            keep([this] { server_->serve(); });
        }
    }

    Link(std::string_view program, const RecordTo& recording)
        : recorder_(std::make_shared<detail::Recorder>(*hub_, program, recording.path)) {
        hub_->makeRoom = [recorder = recorder_] { recorder->flush(); };
        keep([this] {
            std::this_thread::sleep_for(std::chrono::milliseconds(detail::flushMilliseconds));
            recorder_->flush();
        });
    }

    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    ~Link() {
        isEnding_ = true;
        if (thread_.joinable()) {
            thread_.join();
        }
        if (recorder_) {
            recorder_->close();
        }
    }

    /// False if the socket or the file could not be made, or the disk is full. The machines run on regardless.
    [[nodiscard]] bool works() const { return recorder_ ? recorder_->isWriting() : server_->isListening(); }

    /// Writes a recording up to the last whole input, as before the program is made to abort.
    void flush() {
        if (recorder_) {
            recorder_->flush();
        }
    }

    [[nodiscard]] const std::shared_ptr<detail::Hub>& hub() const { return hub_; }

private:
    template <class Work>
    void keep(Work work) {
        thread_ = std::thread([this, work] {
            while (!isEnding_) {
                work();
            }
        });
    }

    std::shared_ptr<detail::Hub> hub_ = std::make_shared<detail::Hub>();
    std::optional<detail::Server> server_;
    std::shared_ptr<detail::Recorder> recorder_;
    std::atomic<bool> isEnding_{false};
    std::thread thread_;
};

} // namespace tickfsm::live
