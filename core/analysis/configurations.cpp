#include "core/analysis/configurations.hpp"

#include <algorithm>
#include <bit>

namespace tickfsm::analysis {
namespace {

/// Its highest bits, which choose no slot.
std::uint32_t markOf(std::size_t hash) {
    return static_cast<std::uint32_t>(std::rotl(hash, 4)) << 28U;
}

} // namespace

std::size_t Configurations::slotOf(std::string_view configuration, std::size_t hash) const {
    for (std::size_t slot = hash;; ++slot) {
        slot &= slots_.size() - 1;
        const std::uint32_t held = slots_[slot];
        if (held == 0 || ((held & ~idMask) == markOf(hash) && (*this)[(held & idMask) - 1] == configuration)) {
            return slot;
        }
    }
}

std::uint32_t Configurations::find(std::string_view configuration) const {
    return (slots_[slotOf(configuration, hashOf(configuration))] & idMask) - 1;
}

void Configurations::add(std::string_view configuration, std::size_t hash, std::uint32_t parent) {
    if (2 * entries_.size() >= slots_.size()) {
        grow();
    }
    std::uint32_t& slot = slots_[slotOf(configuration, hash)];
    if (slot == 0) {
        auto* const bytes = static_cast<char*>(memory_.allocate(std::max<std::size_t>(configuration.size(), 1), 1));
        std::ranges::copy(configuration, bytes);
        packedBytes_ += configuration.size();
        entries_.push_back({bytes, nextId(configuration), parent});
        slot = markOf(hash) | size();
    }
}

void Configurations::grow() {
    const std::size_t count = 2 * slots_.size();
    slots_ = std::vector<std::uint32_t>();
    slots_.resize(count);
    std::uint32_t id = 0;
    for (const Entry& entry : entries_) {
        const std::size_t hash = hashOf({entry.bytes, entry.length});
        std::size_t slot = hash & (count - 1);
        while (slots_[slot] != 0) {
            slot = (slot + 1) & (count - 1);
        }
        slots_[slot] = markOf(hash) | ++id;
    }
}

std::size_t Configurations::bytes() const {
    const std::size_t slots = std::bit_ceil(2 * (entries_.size() + (entries_.size() / 64) + 1));
    // The blocks of the list, and the list of those, come to a byte more for each.
    return packedBytes_ + (entries_.size() * (sizeof(Entry) + 1)) + (slots * sizeof(std::uint32_t));
}

} // namespace tickfsm::analysis
