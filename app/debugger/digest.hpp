// The rows of a long run that are worth listing: those near a moment that pass a filter, with repeats folded.
#pragma once

#include "app/debugger/history.hpp"

#include <functional>

namespace tickfsm::app {

struct Digest {
    /// One row of `count` steps that all went the same way.
    struct Entry {
        std::size_t first = 0;
        std::size_t count = 1;
        std::size_t row = 0;

        [[nodiscard]] std::size_t last() const { return first + count - 1; }
        bool operator==(const Entry&) const = default;
    };

    struct Filter {
        bool folds = true;
        std::optional<Verdict> verdict{};
        /// Is given a row's words, without its times and values.
        std::function<bool(const std::string&)> matches{};
    };

    /// About as many as this are listed on each side of the moment.
    static constexpr std::size_t reach = 2500;

    Digest() = default;
    Digest(const History& history, std::size_t around, const Filter& filter);

    std::vector<Entry> entries;
    /// The steps that were looked at.
    std::size_t first = 0;
    std::size_t end = 0;
};

} // namespace tickfsm::app
