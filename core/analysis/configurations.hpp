#pragma once

#include "core/base/ids.hpp"
#include "core/base/platform.hpp"

#include <deque>
#include <memory_resource>
#include <string_view>
#include <vector>

namespace tickfsm::analysis {

/// Numbered in the order in which they were found, each with the one that it was found from. Nothing in it moves as it
/// grows, so it never needs room for two copies.
class Configurations {
public:
    static std::size_t hashOf(std::string_view configuration) { return std::hash<std::string_view>()(configuration); }

    /// Unless it is there already.
    void add(std::string_view configuration, std::size_t hash, std::uint32_t parent);
    /// Has the memory that `add` will look at brought into the cache.
    void expect(std::size_t hash) const { platform::prefetch(&slots_[hash & (slots_.size() - 1)]); }
    /// `none` if it is not there.
    [[nodiscard]] std::uint32_t find(std::string_view configuration) const;

    [[nodiscard]] std::uint32_t size() const { return nextId(entries_); }
    [[nodiscard]] std::string_view operator[](std::uint32_t id) const {
        return {entries_[id].bytes, entries_[id].length};
    }
    [[nodiscard]] std::uint32_t parentOf(std::uint32_t id) const { return entries_[id].parent; }

    /// The memory that it takes, or is about to.
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] bool isFull() const { return size() >= idMask / 2; }

private:
    /// A slot has an entry's number plus 1, and above that a few bits of its hash.
    static constexpr std::uint32_t idMask = (1U << 28U) - 1;

    struct Entry {
        const char* bytes;
        std::uint32_t length;
        std::uint32_t parent;
    };

    /// Its slot, or the empty one where it belongs.
    [[nodiscard]] std::size_t slotOf(std::string_view configuration, std::size_t hash) const;
    void grow();

    std::pmr::monotonic_buffer_resource memory_;
    std::size_t packedBytes_ = 0;
    std::deque<Entry> entries_;
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64);
};

} // namespace tickfsm::analysis
