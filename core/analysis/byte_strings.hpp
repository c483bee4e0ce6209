#pragma once

#include "core/base/ids.hpp"

#include <string>
#include <vector>

namespace tickfsm::analysis {

/// A list of short strings, end to end in one block.
class ByteStrings {
public:
    void add(std::string_view string) {
        bytes_ += string;
        starts_.push_back(nextId(bytes_));
    }
    void clear() {
        bytes_.clear();
        starts_.resize(1);
    }

    [[nodiscard]] std::uint32_t size() const { return nextId(starts_) - 1; }
    /// Until the next change.
    [[nodiscard]] std::string_view operator[](std::size_t index) const {
        return {bytes_.data() + starts_[index], starts_[index + 1] - starts_[index]};
    }
    [[nodiscard]] std::size_t memory() const {
        return bytes_.capacity() + (starts_.capacity() * sizeof(std::uint32_t));
    }

private:
    std::string bytes_;
    std::vector<std::uint32_t> starts_{0};
};

} // namespace tickfsm::analysis
