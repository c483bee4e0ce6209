#pragma once

#include <chrono>
#include <string_view>

namespace tickfsm::cli {

/// To standard output. Throws if that fails, such as on a full disk.
void print(std::string_view text);

/// While it lives, Ctrl+C asks long work to stop and say what it has so far. A second one ends the program.
class ProgressLine {
public:
    /// `label` follows the percentage, which is shown only on a terminal and after a moment.
    explicit ProgressLine(std::string_view label);
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    /// False once the user has had enough.
    bool operator()(double share);

private:
    std::string_view label_;
    bool isOnTerminal_;
    std::chrono::steady_clock::time_point nextShowing_;
    std::size_t shownLength_ = 0;
};

} // namespace tickfsm::cli
