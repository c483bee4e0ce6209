#include "core/live/connection.hpp"

#include <tickfsm/live/platform.hpp>

#include <algorithm>
#include <filesystem>

namespace tickfsm::live {
namespace {

/// More would cost the window a frame. The rest waits in the program.
constexpr std::size_t mostBytesAtOnce = std::size_t{256} << 10U;
constexpr std::size_t mostUnsent = std::size_t{1} << 20U;
constexpr std::size_t mostChartBytes = std::size_t{256} << 20U;

} // namespace

std::vector<std::string> findPrograms() {
    std::vector<std::string> paths;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(platform::privateFolder(), ignored)) {
        if (entry.path().extension() == ".link") {
            paths.push_back(entry.path().string());
        }
    }
    std::ranges::sort(paths);
    return paths;
}

Connection::Connection(const std::string& path)
    : socket_(std::make_unique<platform::Socket>(platform::Socket::connectedTo(path))) {
    unsent_ = wire::Writer().greeting().bytes();
    flush();
}

Connection::~Connection() = default;

bool Connection::isOpen() const {
    return socket_->isOpen();
}

void Connection::poll(const std::function<void(const Message&)>& onMessage) {
    flush();
    std::vector<char> bytes(isOpen() ? mostBytesAtOnce / 4 : 0);
    for (std::size_t total = 0; isOpen() && total < mostBytesAtOnce;) {
        const std::optional<std::size_t> count = socket_->read(bytes.data(), bytes.size());
        const Result<void> read = decoder_.add({bytes.data(), count.value_or(0)},
                                               [&](Message message) { take(std::move(message), onMessage); });
        if (!read || chartBytes_ > mostChartBytes) {
            end(read ? "it has sent more charts than the editor holds" : read.error().message);
        } else if (!count) {
            end(program_.isTaken ? "another window is attached to it" : "");
        }
        total += count > 0 ? *count : mostBytesAtOnce;
    }
}

void Connection::take(Message message, const std::function<void(const Message&)>& onMessage) {
    if (auto* program = std::get_if<ProgramInfo>(&message.body)) {
        program_ = std::move(*program);
    } else if (auto* list = std::get_if<List>(&message.body)) {
        machines_ = std::move(*list);
    } else if (auto* chart = std::get_if<ChartInfo>(&message.body)) {
        chartBytes_ += sizeof(ChartInfo) + chart->fileName.size() + chart->source.size();
        charts_[message.subject] = std::move(*chart);
    } else {
        onMessage(message);
        return;
    }
    ++revision_;
}

void Connection::send(const wire::Command& command) {
    wire::Writer out;
    command.writeTo(out);
    unsent_ += out.bytes();
    if (unsent_.size() <= mostUnsent) {
        flush();
    } else {
        end("it has stopped listening");
    }
}

/// An end that has gone is left to reading, which first takes what it has said.
void Connection::flush() {
    if (isOpen() && !unsent_.empty()) {
        unsent_.erase(0, socket_->write(unsent_).value_or(unsent_.size()));
    }
}

void Connection::end(std::string problem) {
    *socket_ = {};
    problem_ = std::move(problem);
    machines_.clear();
    ++revision_;
}

} // namespace tickfsm::live
