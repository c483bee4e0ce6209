#pragma once

#include "core/live/messages.hpp"

#include <map>
#include <memory>

namespace tickfsm::live {

namespace platform {
class Socket;
}

/// The sockets of this user's running programs.
std::vector<std::string> findPrograms();

/// The editor's end of the link to one program. Nothing here blocks.
class Connection {
public:
    explicit Connection(const std::string& path);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// Sends and receives what it can. `onMessage` gets what is about one machine.
    void poll(const std::function<void(const Message&)>& onMessage);
    void send(const wire::Command& command);

    [[nodiscard]] bool isOpen() const;
    /// Why it has ended, unless that is the program's own end.
    [[nodiscard]] const std::string& problem() const { return problem_; }
    /// Empty until it has said who it is.
    [[nodiscard]] const ProgramInfo& program() const { return program_; }
    [[nodiscard]] const List& machines() const { return machines_; }
    [[nodiscard]] const std::map<std::uint32_t, ChartInfo>& charts() const { return charts_; }
    /// Is another number whenever any of those has changed.
    [[nodiscard]] std::size_t revision() const { return revision_; }

private:
    void take(Message message, const std::function<void(const Message&)>& onMessage);
    void flush();
    void end(std::string problem);

    std::unique_ptr<platform::Socket> socket_;
    Decoder decoder_;
    std::string unsent_;
    std::string problem_;
    ProgramInfo program_;
    List machines_;
    std::map<std::uint32_t, ChartInfo> charts_;
    std::size_t chartBytes_ = 0;
    std::size_t revision_ = 0;
};

} // namespace tickfsm::live
