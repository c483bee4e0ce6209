#include "app/cli/terminal.hpp"

#include "core/base/platform.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace tickfsm::cli {
namespace {

constexpr std::chrono::milliseconds betweenShowings{200};

std::atomic<bool> isInterrupted = false;

void interrupt(int /*signal*/) {
    isInterrupted = true;
    std::signal(SIGINT, SIG_DFL);
}

} // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
}

ProgressLine::ProgressLine(std::string_view label)
    : label_(label), isOnTerminal_(platform::errorsGoToTerminal()),
      nextShowing_(std::chrono::steady_clock::now() + betweenShowings) {
    std::signal(SIGINT, interrupt);
}

ProgressLine::~ProgressLine() {
    std::signal(SIGINT, SIG_DFL);
    if (shownLength_ > 0) { // With room for the terminal's own ^C.
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(shownLength_ + 2), "");
    }
}

bool ProgressLine::operator()(double share) {
    if (const auto now = std::chrono::steady_clock::now(); isOnTerminal_ && now >= nextShowing_) {
        nextShowing_ = now + betweenShowings;
        const std::string line = fmt::format("{:3.0f}% {} (Ctrl+C stops it)", 100 * share, label_);
        shownLength_ = line.size();
        fmt::print(stderr, "\r{}", line);
    }
    return !isInterrupted;
}

} // namespace tickfsm::cli
