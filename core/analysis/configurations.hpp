#pragma once

#include "core/analysis/byte_strings.hpp"
#include "core/base/platform.hpp"

#include <deque>

namespace tickfsm::analysis {

/// Numbered in the order in which they were found, each with the one that it was found from. It grows by pages, so it
/// never needs room for two copies.
class Configurations {
public:
    static std::size_t hashOf(std::string_view configuration) { return std::hash<std::string_view>()(configuration); }

    /// Unless it is there already. Returns its number.
    std::uint32_t add(std::string_view configuration, std::size_t hash, std::uint32_t parent);
    /// Has the memory that `add` will look at brought into the cache.
    void expect(std::size_t hash) const { platform::prefetch(&slots_[hash & idMask()]); }
    /// `none` if it is not there.
    [[nodiscard]] std::uint32_t find(std::string_view configuration) const;

    [[nodiscard]] std::uint32_t size() const { return nextId(parents_); }
    /// Until the next is added.
    [[nodiscard]] std::string_view operator[](std::uint32_t id) const { return pages_[id / pageSize][id % pageSize]; }
    [[nodiscard]] std::uint32_t parentOf(std::uint32_t id) const { return parents_[id]; }

    /// The memory that it takes, or is about to.
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] bool isFull() const { return size() >= 1U << 30U || pages_.back().memory() > UINT32_MAX / 2; }

private:
    static constexpr std::uint32_t pageSize = 1024;

    /// A slot has a configuration's number plus 1 in these bits, and in the others more of its hash.
    [[nodiscard]] std::uint32_t idMask() const { return nextId(slots_) - 1; }
    [[nodiscard]] std::uint32_t markOf(std::size_t hash) const { return static_cast<std::uint32_t>(hash) & ~idMask(); }
    /// Its slot, or the empty one where it belongs.
    [[nodiscard]] std::size_t slotOf(std::string_view configuration, std::size_t hash) const;
    void grow();

    std::vector<ByteStrings> pages_{1};
    std::size_t inFullPages_ = 0;
    std::deque<std::uint32_t> parents_;
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64);
};

} // namespace tickfsm::analysis
